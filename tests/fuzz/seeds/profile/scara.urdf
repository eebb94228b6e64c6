<?xml version="1.0"?>
<!-- A SCARA: two links in a level plane, a quill that slides down, and a spindle that turns the tool. -->
<robot name="scara">
  <link name="base"/>
  <link name="inner"/>
  <link name="outer"/>
  <link name="quill"/>
  <link name="spindle"/>
  <link name="cup"/>
  <joint name="swing" type="revolute">
    <parent link="base"/><child link="inner"/>
    <origin xyz="0.02 0.01 0.2"/><axis xyz="0 0 1"/>
    <limit lower="-2.8" upper="2.8" effort="5" velocity="3"/>
  </joint>
  <joint name="elbow" type="revolute">
    <parent link="inner"/><child link="outer"/>
    <origin xyz="0.18 0 0.02"/><axis xyz="0 0 1"/>
    <limit lower="-2.7" upper="2.7" effort="5" velocity="3"/>
  </joint>
  <joint name="lift" type="prismatic">
    <parent link="outer"/><child link="quill"/>
    <origin xyz="0.16 0 -0.02" rpy="3.14159265 0 0"/><axis xyz="0 0 1"/>
    <limit lower="0" upper="0.14" effort="20" velocity="0.2"/>
  </joint>
  <joint name="spin" type="continuous">
    <parent link="quill"/><child link="spindle"/>
    <origin xyz="0 0 0.03"/><axis xyz="0 0 1"/>
  </joint>
  <joint name="mount" type="fixed">
    <parent link="spindle"/><child link="cup"/>
    <origin xyz="0 0 0.03"/>
  </joint>
</robot>
