<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
    <xacro:arg name="side" default="left"/>
    <xacro:property name="late" value="${early * 2}"/>
    <xacro:property name="early" value="4"/>
    <xacro:property name="spare"><link name="spare${early}"/></xacro:property>
    <xacro:macro name="row" params="count prefix:=^|'no name' gap:=${1 + 1} *first **rest">
        <xacro:if value="${count > 0}">
            <link name="${prefix}_${count * gap}"/>
            <xacro:row count="${count - 1}"><a/><b/></xacro:row>
        </xacro:if>
        <xacro:unless value="${count != 2}">
            <xacro:insert_block name="first"/><xacro:insert_block name="rest"/>
            <xacro:property name="told" value="${prefix}!" scope="parent"/>
        </xacro:unless>
    </xacro:macro>
    <xacro:row count="2" prefix="$(arg side)"><link name="one"/><b><link name="two"/></b></xacro:row>
    <xacro:insert_block name="spare"/>
    <xacro:element xacro:name="${'li' + 'nk'}"><xacro:attribute name="name" value="${told}$${${late}}"/></xacro:element>
    <xacro:property name="y" value="${load_yaml('a.yaml')}"/>
    <xacro:include filename="a.xacro" ns="kit" optional="true"/>
    <link name="${y.arm['parts'][ 1 ] } ${ 2 ** -1 , -7 // 2 % 3 , round( degrees( y.arm.turn ) , 2 ) }"/>
    <link name="${ '%s_%02d' % ( 'a b'.split()[ ::-1 ][ 0 ] , 3 ) + '%.2f' % pi if 1 &lt; 2 else None }"/>
    <link name="${ '-'.join( [ str( a * b ) for a , b in zip( range( 3 ) , [ 5 , 6 ] * 2 ) if a ] ) }"/>
    <link name="${ sorted( dict( a = 1 ).keys() ).pop( 0 ).replace( 'a' , '$(optenv A b)' ) }"/>
</robot>
# a.yaml
base: &base {turn: !degrees 90, on_top: yes}
arm:
  <<: *base
  parts: [a, '1', 2.5]
