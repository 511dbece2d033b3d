<tileset>
 <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="cost" type="float" value="20"/></properties></tile>
</tileset>
