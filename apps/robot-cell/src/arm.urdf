<robot name="arm" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <material name="paint"><color rgba="0.93 0.93 0.95 1"/></material>
  <material name="trim"><color rgba="0.2 0.45 0.8 1"/></material>

  <!-- A round link along Z, with a drum where it is hinged. -->
  <xacro:macro name="segment" params="name radius length drum">
    <link name="${name}">
      <visual>
        <origin xyz="0 0 ${length / 2}"/>
        <geometry><cylinder radius="${radius}" length="${length}"/></geometry>
        <material name="paint"/>
      </visual>
      <visual>
        <origin rpy="${drum} 0 0"/>
        <geometry><cylinder radius="${1.3 * radius}" length="${2.5 * radius if drum else 0.03}"/></geometry>
        <material name="trim"/>
      </visual>
      <collision>
        <origin xyz="0 0 ${length / 2}"/>
        <geometry><cylinder radius="${1.1 * radius}" length="${length}"/></geometry>
      </collision>
    </link>
  </xacro:macro>

  <xacro:macro name="hinge" params="name parent child at axis degrees">
    <joint name="${name}" type="revolute">
      <parent link="${parent}"/>
      <child link="${child}"/>
      <origin xyz="0 0 ${at}"/>
      <axis xyz="${axis}"/>
      <limit lower="${-radians(degrees)}" upper="${radians(degrees)}"/>
    </joint>
  </xacro:macro>

  <xacro:segment name="base" radius="0.09" length="0.12" drum="0"/>
  <xacro:segment name="turret" radius="0.07" length="0.1" drum="0"/>
  <xacro:segment name="upper_arm" radius="0.055" length="0.42" drum="${pi / 2}"/>
  <xacro:segment name="forearm" radius="0.045" length="0.36" drum="${pi / 2}"/>
  <xacro:segment name="hand" radius="0.036" length="0.1" drum="${pi / 2}"/>
  <xacro:segment name="flange" radius="0.025" length="0.06" drum="0"/>
  <link name="tool"/>

  <xacro:hinge name="pan" parent="base" child="turret" at="0.12" axis="0 0 1" degrees="170"/>
  <xacro:hinge name="lift" parent="turret" child="upper_arm" at="0.1" axis="0 1 0" degrees="110"/>
  <xacro:hinge name="elbow" parent="upper_arm" child="forearm" at="0.42" axis="0 1 0" degrees="160"/>
  <xacro:hinge name="wrist" parent="forearm" child="hand" at="0.36" axis="0 1 0" degrees="120"/>
  <xacro:hinge name="roll" parent="hand" child="flange" at="0.1" axis="0 0 1" degrees="180"/>
  <joint name="mount" type="fixed">
    <parent link="flange"/>
    <child link="tool"/>
    <origin xyz="0 0 0.06"/>
  </joint>
</robot>
