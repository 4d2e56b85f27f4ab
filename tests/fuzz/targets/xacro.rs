//! xacro, with a YAML file. Any other file that it includes is itself.

#![no_main]

use pleach_fuzz::xml_seeds::{self, YAML_MARK};
use pleach_fuzz::{exercise, mutate_words, mutator};
use pleach_io::Loader;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mark = file.windows(YAML_MARK.len()).position(|line| line == YAML_MARK);
    let (robot, yaml) = file.split_at(mark.unwrap_or(file.len()));
    let fetch = |path: &str| match path {
        "a.yaml" => Ok(yaml.into()),
        "a.xacro" => Ok(b"<robot><xacro:macro name='m' params='*a'/></robot>".into()),
        _ => Ok(robot.into()),
    };
    exercise(Loader::new().resolver(fetch), "robot.xacro", robot);
});
mutator!(xml_seeds::xacro, mutate_words);
