<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="80" tileheight="72" tilecount="16" columns="0">
 <tile id="0" type="oak">
  <image source="oak.png" width="48" height="48"/>
  <objectgroup><object id="1" x="16" y="32" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="1" type="maple">
  <image source="maple.png" width="48" height="48"/>
  <objectgroup><object id="1" x="16" y="32" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="2" type="pine">
  <image source="pine.png" width="48" height="48"/>
  <objectgroup><object id="1" x="16" y="32" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="3" type="cottage">
  <image source="cottage.png" width="80" height="72"/>
  <objectgroup><object id="1" x="0" y="24" width="80" height="48"/></objectgroup>
 </tile>
 <tile id="4" type="bakery">
  <image source="bakery.png" width="80" height="72"/>
  <objectgroup><object id="1" x="0" y="24" width="80" height="48"/></objectgroup>
 </tile>
 <tile id="5" type="smithy">
  <image source="smithy.png" width="80" height="72"/>
  <objectgroup><object id="1" x="0" y="24" width="80" height="48"/></objectgroup>
 </tile>
 <tile id="6" type="lantern">
  <image source="lantern.png" width="48" height="64"/>
  <objectgroup><object id="1" x="16" y="48" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="7" type="stall">
  <image source="stall.png" width="48" height="40"/>
  <objectgroup><object id="1" x="0" y="24" width="48" height="16"/></objectgroup>
 </tile>
 <tile id="8" type="tent">
  <image source="tent.png" width="48" height="36"/>
  <objectgroup><object id="1" x="0" y="20" width="48" height="16"/></objectgroup>
 </tile>
 <tile id="9" type="cave_mouth">
  <image source="cave_mouth.png" width="80" height="56"/>
  <objectgroup><object id="1" x="0" y="8" width="80" height="32"/></objectgroup>
 </tile>
 <tile id="10" type="fence">
  <image source="fence.png" width="16" height="16"/>
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="11" type="boulder">
  <image source="boulder.png" width="16" height="16"/>
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="12" type="spire">
  <image source="spire.png" width="16" height="24"/>
  <objectgroup><object id="1" x="0" y="8" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="13" type="barrel">
  <image source="barrel.png" width="16" height="16"/>
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="14" type="anvil">
  <image source="anvil.png" width="16" height="16"/>
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="15" type="lamp">
  <image source="lamp.png" width="16" height="24"/>
  <objectgroup><object id="1" x="0" y="8" width="16" height="16"/></objectgroup>
 </tile>
</tileset>
