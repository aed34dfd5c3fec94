//! Record padding.

use ot_spec::common::records as spec;
use verified_ot::Database;
use verified_ot::helix::{Sender, SenderQuery};

use crate::fields::{Message, Messages};
use crate::flat::Flat;
use crate::model::Model::{self, Spec};
use crate::refusal::{Result, limit_reply, require};

pub fn pad(model: Model, records: &Messages) -> Result<Messages> {
    limit_reply(records.len(), records.iter().map(Vec::len).max().unwrap_or(0) + 1)?;
    if let Spec(_) = model {
        require(spec::valid_records(records), "one or more records")?;
        return Ok(spec::pad_records(records));
    }
    // The library pads as it encrypts. With a share and pads of zeros, that is all that it does.
    let ends = records.iter().scan(0, |end, record| {
        *end += record.len();
        Some(*end)
    });
    let (bytes, ends) = (records.concat(), Vec::from_iter(ends));
    let database = Database::records(&bytes, &ends)?;
    let mut padded = Flat::zeros(database.shape());
    Sender::new(database, SenderQuery::new(padded.shape, 0)?)?.encrypt(&mut padded.bytes)?;
    Ok(padded.list())
}

pub fn unpad(model: Model, message: &[u8]) -> Result<Message> {
    if let Spec(_) = model {
        require(spec::is_padded(message), "a message that ends in 80 and then only zeros")?;
        return Ok(spec::unpad(message));
    }
    Ok(verified_ot::unpad(message)?.to_vec())
}
