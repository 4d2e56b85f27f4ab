//! xacro: properties, expressions, macros, includes and their limits.

use pleach_graph::Scene;
use pleach_io::Loader;

use crate::{Folder, refusal};

pub(crate) const MACROS: &str = r#"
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
    <xacro:element xacro:name="${'li' + 'nk'}"><xacro:attribute name="name" value="${told}$${${late}}"/></xacro:element>"#;

pub(crate) fn robot(inside: &str) -> String {
    format!(
        r#"<robot xmlns:xacro="http://www.ros.org/wiki/xacro"><xacro:arg name="x" default="1"/>{inside}</robot>"#
    )
}

/// The names of the links, none of which has a joint.
fn links(scene: &Scene) -> Vec<String> {
    let leaves =
        scene.node(scene.root()).unwrap().subgraph().filter(|it| it.children().count() == 0);
    leaves.map(|link| link.name().unwrap_or_default().to_owned()).collect()
}

fn link_named(expression: &str) -> String {
    robot(&format!(r#"<link name="${{{}}}"/>"#, expression.replace('<', "&lt;")))
}

#[test]
fn macros_take_values_defaults_and_blocks() {
    let text = robot(MACROS);
    let open = |mut loader: Loader| {
        links(&loader.open_bytes("a.urdf.xacro", text.as_bytes()).unwrap().scene)
    };
    assert_eq!(open(Loader::new()), ["left_4", "left_2", "one", "two", "spare4", "left!${8}"]);
    assert_eq!(open(Loader::new().argument("side", "right"))[0], "right_4");
}

#[test]
fn expressions_are_pythons() {
    for (expression, value) in [
        ("1 + 2 * 3 - -2 ** 2", "11"),
        ("2 ** -1, 2 ** 3 ** 2, 7 / 2, -7 // 2, -7 % 3, 7.5 % -2", "[0.5, 512, 3.5, -4, 2, -0.5]"),
        ("round(degrees(math.atan2(1, 1))), round(2.5), int('7') + float('.5e1')", "[45, 2, 12.0]"),
        ("1 < 2 <= 2 and not 3 in [1, 2] and 'b' not in 'a' and None is None", "True"),
        ("'a' if 0 else 'b' if '' else 0 or 'c'", "c"),
        ("'1 2  3'.split()[-1] + 'abcdef'[1:-1:2] + 'xy'[::-1] * 2", "3bdyxyx"),
        ("'%s_%02d_%.2f%%' % ('a', 3, pi)", "a_03_3.14%"),
        ("'-'.join([str(a * b) for a, b in zip(range(3), [5, 6, 7]) if a])", "6-14"),
        ("dict(a=1, b=dict(c=[2, 3])).b['c'][1], dict(a=1).get('z', 9), len([])", "[3, 9, 0]"),
        ("max(map(float, ['1', '3'])), min(2, 1), python.abs(-2), [4, 5].pop(0)", "[3.0, 1, 2, 4]"),
        (
            "'$(arg x)' == '1', xacro.arg('x'), ' A,b '.strip().lower().replace(',', '')",
            "[True, '1', 'ab']",
        ),
    ] {
        assert_eq!(
            links(&crate::urdf::open("a.xacro", link_named(expression))),
            [value],
            "{expression}"
        );
    }
}

#[test]
fn includes_and_yaml_are_found_in_the_package() {
    let folder = Folder::new();
    folder.write("package.xml", "<package><name>arm</name></package>");
    let sizes = "base: &base {turn: !degrees 90*2, on_top: yes}\r\narm:\r\n  <<: *base\r\n  parts: [a, '1', 2.5]\r\n";
    folder.write("config/sizes.yaml", format!("\u{feff}{sizes}"));
    let parts = r#"<xacro:property name="sizes" value="${load_yaml('../../config/sizes.yaml')}" lazy_eval="false"/>
        <xacro:macro name="part" params="n"><link name="${sizes.arm.parts[n]}"/></xacro:macro>"#;
    folder.write("urdf/inc/parts.xacro", robot(parts));
    let top = r#"<xacro:include filename="$(find arm)/urdf/inc/parts.xacro" ns="kit"/>
        <xacro:include filename="absent.xacro" optional="true"/>
        <xacro:kit.part n="0"/> <xacro:call macro="kit.part" n="2"/>
        <link name="${kit.sizes['arm']['turn'] == pi} ${kit.sizes.arm.on_top} $(optenv PLEACH_UNSET a b)"/>"#;
    let opened = Loader::new().open(folder.write("urdf/arm.xacro", robot(top))).unwrap();
    assert_eq!(links(&opened.scene), ["a", "2.5", "True True a b"]);

    let file = folder.write("urdf/bad.xacro", robot(&top.replace("n=\"2\"", "n=\"3\"")));
    let error = Loader::new().open(file).unwrap_err().to_string();
    assert!(
        error.ends_with(
            r#"parts.xacro: line 2: <link>: in "sizes.arm.parts[n]": there is no item "3""#
        ),
        "{error}"
    );
}

#[test]
fn the_environment_is_not_read() {
    let text = robot(r#"<link name="$(optenv PATH none)"/>"#);
    let opened = Loader::new().open_bytes("a.xacro", text.as_bytes()).unwrap();
    assert_eq!((links(&opened.scene), opened.report.len()), (vec!["none".to_owned()], 1));
}

#[test]
fn faults_are_named() {
    for (text, message) in [
        (
            link_named("width / 2"),
            r#"line 1: <link>: in "width / 2": there is no property "width""#,
        ),
        (link_named("__import__('os')"), r#"there is no property "__import__""#),
        (link_named("1 +"), "it stops short"),
        (link_named("1 / 0"), "it divides by zero"),
        (link_named("$(arg y)"), r#""y" has no default: give it as an argument"#),
        (robot("<xacro:wheel/>"), r#"there is no macro "wheel""#),
        (robot("<xacro:if value='maybe'/>"), r#""maybe" is not true or false"#),
        (robot("<xacro:macro name='m' params='a'/><xacro:m/>"), r#"nothing for the parameter "a""#),
        (robot("<xacro:property name='a' value='${a}'/><b c='${a}'/>"), "is defined by itself"),
        (robot("<xacro:include filename='/etc/hostname'/>"), "not under a root that was named"),
    ] {
        let error = refusal("a.xacro", text);
        assert!(error.ends_with(message), "{error}");
    }
}

#[test]
fn nothing_grows_or_recurses_without_end() {
    let calls = |body: &str| {
        robot(&format!("<xacro:macro name='m' params='n'>{body}</xacro:macro><xacro:m n='40'/>"))
    };
    let doubled = "<xacro:property name='a' value='${a}${a}' lazy_eval='0'/>".repeat(60);
    for text in [
        calls("<xacro:m n='1'/>"),
        calls("<xacro:if value='${n}'><xacro:m n='${n - 1}'/><xacro:m n='${n - 1}'/></xacro:if>"),
        robot(&format!("<xacro:property name='a' value='ha'/>{doubled}")),
        link_named("'a' * 10 ** 12"),
        link_named("range(10 ** 12)"),
        link_named("[[[0] * 999] * 999] * 999"),
        link_named(&"(".repeat(9999)),
        link_named(&"1+".repeat(9999)),
    ] {
        let error = refusal("a.xacro", text);
        assert!(error.contains("and the limit is"), "{error}");
    }
}
