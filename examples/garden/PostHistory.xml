<?xml version="1.0" encoding="utf-8"?>
<posthistory>
  <row Id="1" PostHistoryTypeId="2" PostId="203" Text="The saucer is the clue here.&#xA;&#xA;Basil leaves usually turn yellow because the roots are sitting in water and starting to rot. Empty the saucer, and water only when the top of the compost feels dry. Supermarket pots also hold twenty or more seedlings that starve one another." />
  <row Id="2" PostHistoryTypeId="5" PostId="203" Text="The saucer is the clue here.&#xA;&#xA;Basil leaves usually turn yellow because the roots are sitting in water and starting to rot. Empty the saucer, and water only when the top of the compost feels dry. Supermarket pots also hold twenty or more seedlings that starve one another.&#xA;&#xA;Split the clump into four, give each part its own pot, and keep them somewhere warm and bright. The yellow leaves will not recover, but the new ones should be green." />
</posthistory>
