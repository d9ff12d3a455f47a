use super::sources::Source;
use crate::data::DataError;

pub fn check(_source: &Source) -> Result<(), DataError> {
    Ok(())
}
