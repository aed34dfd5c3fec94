//! Record padding, through `verified_ot::Database`.

use verified_ot::Database;
use verified_ot::helix::{Sender, SenderQuery};

use super::flat::Flat;
use crate::Reply;
use crate::refusal::Result;

/// The library pads as it encrypts. With a share and pads of zeros, that is all that it does.
pub fn pad(records: &[Vec<u8>]) -> Result<Reply> {
    let ends = records.iter().scan(0, |end, record| {
        *end += record.len();
        Some(*end)
    });
    let (bytes, ends) = (records.concat(), Vec::from_iter(ends));
    let database = Database::records(&bytes, &ends)?;
    let mut padded = Flat::zeros(database.shape());
    Sender::new(database, SenderQuery::new(padded.shape, 0)?)?.encrypt(&mut padded.bytes)?;
    Ok(Reply::Messages { messages: padded.list() })
}

pub fn unpad(message: &[u8]) -> Result<Reply> {
    Ok(Reply::Record { record: verified_ot::unpad(message)?.to_vec() })
}
