<?xml version="1.0" encoding="utf-8"?>
<users>
  <row Id="-1" DisplayName="Community" />
  <row Id="1" DisplayName="Fern" />
  <row Id="2" DisplayName="Rowan" />
  <row Id="3" DisplayName="Hazel" />
  <row Id="4" DisplayName="Basil T." />
  <row Id="5" DisplayName="Ivy" />
  <row Id="6" DisplayName="Old Sorrel" />
  <row Id="7" DisplayName="Juniper" />
</users>
