<?xml version="1.0" encoding="utf-8"?>
<postlinks>
  <row Id="1" PostId="160" RelatedPostId="1" LinkTypeId="3" />
  <row Id="2" PostId="161" RelatedPostId="32" LinkTypeId="3" />
  <row Id="3" PostId="47" RelatedPostId="144" LinkTypeId="1" />
</postlinks>
