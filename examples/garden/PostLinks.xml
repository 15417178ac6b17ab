<?xml version="1.0" encoding="utf-8"?>
<postlinks>
  <row Id="1" PostId="27" RelatedPostId="1" LinkTypeId="3" />
  <row Id="2" PostId="28" RelatedPostId="5" LinkTypeId="3" />
  <row Id="3" PostId="7" RelatedPostId="21" LinkTypeId="1" />
</postlinks>
