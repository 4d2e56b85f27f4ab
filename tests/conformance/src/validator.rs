//! Running Khronos's glTF validator on the exports.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pleach::{Error, Result};

use crate::ensure;
use crate::trial::Exports;

/// Fails each outcome in whose exports the validator finds an error. It starts slowly, so it is given
/// them all at once.
pub(crate) fn judge(script: &Path, outcomes: &mut [Result<Exports>]) -> Result<()> {
    let files = outcomes.iter().flatten().flatten();
    let output = Command::new("node").arg(script).args(files).stderr(Stdio::inherit()).output()?;
    ensure(output.status.success(), || output.status.to_string())?;
    let errors: HashMap<PathBuf, Vec<String>> = serde_json::from_slice(&output.stdout)?;
    let fault = |file: &PathBuf| match errors.get(file).map(Vec::as_slice) {
        Some([]) => None,
        Some(all @ [first, ..]) => {
            Some(format!("{} has {} errors; the first is {first}", file.display(), all.len()))
        }
        None => Some(format!("{} was not validated", file.display())),
    };
    for outcome in outcomes {
        if let Some(fault) = outcome.iter().flatten().find_map(fault) {
            *outcome = Err(Error::new(fault));
        }
    }
    Ok(())
}
