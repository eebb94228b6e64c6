<?xml version="1.0"?>
<!-- Seven joints that turn and bend by turns, with an offset at the elbow. -->
<robot name="seven">
  <link name="l0"/>
  <link name="l1"/>
  <link name="l2"/>
  <link name="l3"/>
  <link name="l4"/>
  <link name="l5"/>
  <link name="l6"/>
  <link name="l7"/>
  <joint name="j1" type="revolute">
    <parent link="l0"/><child link="l1"/>
    <origin xyz="0 0 0.06"/><axis xyz="0 0 1"/>
    <limit lower="-2.8" upper="2.8" effort="5" velocity="2"/>
  </joint>
  <joint name="j2" type="revolute">
    <parent link="l1"/><child link="l2"/>
    <origin xyz="0 0 0.08" rpy="-1.57079633 0 0"/><axis xyz="0 0 1"/>
    <limit lower="-2" upper="2" effort="5" velocity="2"/>
  </joint>
  <joint name="j3" type="revolute">
    <parent link="l2"/><child link="l3"/>
    <origin xyz="0 -0.06 0" rpy="1.57079633 0 0"/><axis xyz="0 0 1"/>
    <limit lower="-2.8" upper="2.8" effort="5" velocity="2"/>
  </joint>
  <joint name="j4" type="revolute">
    <parent link="l3"/><child link="l4"/>
    <origin xyz="0.015 0 0.09"/><axis xyz="0 1 0"/>
    <limit lower="-2.7" upper="2.7" effort="5" velocity="2"/>
  </joint>
  <joint name="j5" type="revolute">
    <parent link="l4"/><child link="l5"/>
    <origin xyz="-0.015 0 0.06"/><axis xyz="0 0 1"/>
    <limit lower="-2.8" upper="2.8" effort="5" velocity="2"/>
  </joint>
  <joint name="j6" type="revolute">
    <parent link="l5"/><child link="l6"/>
    <origin xyz="0 0 0.09"/><axis xyz="0 1 0"/>
    <limit lower="-2.2" upper="2.2" effort="5" velocity="2"/>
  </joint>
  <joint name="j7" type="revolute">
    <parent link="l6"/><child link="l7"/>
    <origin xyz="0 0 0.04"/><axis xyz="0 0 1"/>
    <limit lower="-2.8" upper="2.8" effort="5" velocity="2"/>
  </joint>
</robot>
