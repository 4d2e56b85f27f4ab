<?xml version="1.0"?>
<robot name="arm">
  <material name="red"><color rgba="1 0 0 0.5"/></material>
  <link name="hand">
    <visual><geometry><sphere radius="0.25"/></geometry><material name="red"/></visual>
    <collision><geometry><box size="9 9 9"/></geometry></collision>
  </link>
  <link name="base"><visual>
    <origin xyz="0 0 1"/><geometry><cylinder radius="0.5" length="2"/></geometry>
    <material name=""><color rgba="0 0 1 1"/><texture/></material>
  </visual></link>
  <link name="boom"><visual><geometry><mesh filename="package://p/a.obj" scale="1 -1 2"/></geometry>
    <material name="m"><texture filename="a.png"/></material></visual></link> <link name="finger"/> <link name="thumb"/>
  <joint name="wrist" type="continuous">
    <parent link="boom"/><child link="hand"/><origin xyz="3 0 0"/>
  </joint>
  <joint name="shoulder" type="revolute">
    <parent link="base"/><child link="boom"/><axis xyz="0 0 2"/>
    <origin xyz="0 0 2" rpy="1.570796327 0 1.570796327"/><limit lower="-2" upper="2"/>
  </joint>
  <joint name="finger" type="prismatic">
    <parent link="hand"/><child link="finger"/><limit lower="0.25" upper="1"/>
  </joint>
  <joint name="pinch" type="prismatic">
    <parent link="hand"/><child link="thumb"/><limit upper="1"/>
    <mimic joint="finger" multiplier="-2" offset="0.125"/>
  </joint>
  <gazebo><sensor:camera name="a &amp; b"/></gazebo>
</robot>
