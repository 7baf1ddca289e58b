<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="terrain.png" width="256" height="96"/>
 <tile id="35"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="37"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="38"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="39"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="41"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="42"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="43"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="44"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="45"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="46"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="47"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="51"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="53"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="54"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="55"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="57"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="58"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="59"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="60"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="61"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="62"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="63"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
