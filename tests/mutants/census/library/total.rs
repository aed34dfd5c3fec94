//! The theorem that nothing from a peer makes a party panic.

use verified_ot_kernel::batch::batch_query::Query;
use verified_ot_kernel::batch::batch_sender;
use verified_ot_kernel::batch::plan::Plan;
use verified_ot_kernel::common::database::Database;
use verified_ot_kernel::common::error::Error;
use verified_ot_kernel::parties::priority::{Sender, SenderQuery};

use super::shell::Plain;
use crate::claim::{Search, returns};
use crate::space::{pairs, product};

/// Here, the senders of Priority and of a batch of Helix, with two messages of one byte.
pub fn library_total() -> Search {
    let queries = Vec::from_iter((0..=3).flat_map(|count| product(vec![vec![0, 1, 2]; count])));
    for (query, bytes_of_pads) in pairs(&queries, &[0, 1, 2, 3, 4]) {
        let priority = || -> Result<(), Error> {
            let database = Database::fixed(&[3, 6], 1)?;
            let query = SenderQuery::<Plain>::new(database.shape, query.clone())?;
            Sender::new(database, query)?.encrypt(&mut vec![0; bytes_of_pads])
        };
        let batch = || -> Result<(), Error> {
            let database = Database::fixed(&[3, 6], 1)?;
            let query = Query::<Plain>::for_sender(Plan::helix(database.shape, 1)?, query.clone())?;
            batch_sender::Sender::new(database, query)?.encrypt(&mut vec![0; bytes_of_pads])
        };
        given!(query, bytes_of_pads => returns(priority).and(returns(batch)).map(drop));
    }
    Ok(())
}
