//! The library refuses bad sizes, databases, picks and queries, each with its own error.

use ot_spec::message::{MAX_LENGTH, valid_sizes};
use verified_ot::batch::{self, Plan};
use verified_ot::{
    Database, Error, MAX_MESSAGES, MAX_RECORD_BYTES, MAX_REPLY_BYTES, MAX_TOTAL_BYTES, Pick, Picks,
    Shape, helix, priority, unpad,
};
use vot_adapter::Tape;

#[track_caller]
pub fn refused<T>(result: Result<T, Error>, expected: Error) {
    assert_eq!(result.err(), Some(expected));
}

pub fn shape(count: usize, length: usize) -> Shape {
    Shape::new(count, length).unwrap()
}

#[test]
fn shapes_have_the_limits_of_the_spec() {
    let counts = [0, 1, MAX_MESSAGES, MAX_MESSAGES + 1, usize::MAX].map(|count| (count, 1));
    let lengths = [0, MAX_LENGTH, MAX_LENGTH + 1, usize::MAX].map(|length| (1, length));
    for (count, length) in counts.into_iter().chain(lengths) {
        assert_eq!(Shape::new(count, length).is_ok(), valid_sizes(count, length));
    }
    refused(Shape::new(0, 1), Error::NoMessages);
    refused(Shape::new(1, 0), Error::EmptyMessage);
    refused(Shape::new(MAX_MESSAGES + 1, 1), Error::TooManyMessages { count: MAX_MESSAGES + 1 });
    refused(Shape::new(1, MAX_LENGTH + 1), Error::RecordTooLong);
}

#[test]
fn the_padded_total_is_limited() {
    let (count, most) = (MAX_MESSAGES, (MAX_TOTAL_BYTES / MAX_MESSAGES as u64) as usize);
    assert!(Shape::new(count, most).is_ok());
    refused(Shape::new(count, most + 1), Error::DatabaseTooLarge { count, length: most + 1 });

    // One long record among many empty ones.
    let (record, ends) = (vec![0; 1 << 20], vec![1 << 20; 1 << 16]);
    let error = Error::DatabaseTooLarge { count: ends.len(), length: record.len() + 1 };
    refused(Database::records(&record, &ends), error);
}

#[test]
fn replies_are_limited() {
    let (large, length) = (shape(100, MAX_RECORD_BYTES), MAX_RECORD_BYTES);
    let most = (MAX_REPLY_BYTES / length as u64) as usize;
    let error = || Error::ReplyTooLarge { picks: most + 1, length };
    assert!(Picks::new(large, &Vec::from_iter(0..most)).is_ok());
    refused(Picks::new(large, &Vec::from_iter(0..=most)), error());
    refused(priority::HelperQuery::new(large, (0..=most as u32).collect()), error());
    assert!(Plan::supersonic(length, most).is_ok());
    refused(Plan::supersonic(length, most + 1), error());
}

#[test]
fn bad_databases() {
    refused(Database::fixed(b"", 4), Error::NoMessages);
    refused(Database::fixed(b"abc", 0), Error::EmptyMessage);
    refused(Database::fixed(b"abcde", 2), Error::Ragged { bytes: 5, unit: 2 });
    refused(Database::records(b"", &[]), Error::NoMessages);
    for ends in [&[][..], &[2], &[4], &[2, 1, 3], &[usize::MAX, 3]] {
        refused(Database::records(b"abc", ends), Error::BadRecordEnds);
    }
    let bytes = vec![0; MAX_RECORD_BYTES + 1];
    assert!(Database::records(&bytes, &[1, bytes.len()]).is_ok());
    refused(Database::records(&bytes, &[bytes.len()]), Error::RecordTooLong);
}

#[test]
fn bad_padding() {
    for message in [&[][..], &[0], &[0, 0], &[1], &[0x80, 1], &[0x81, 0]] {
        refused(unpad(message), Error::BadPadding);
    }
}

#[test]
fn bad_picks() {
    // Repeats are found in one way among few messages and in another among many.
    for count in [5, MAX_MESSAGES] {
        let shape = shape(count, 1);
        for index in [count, 1 << 32, usize::MAX] {
            refused(Pick::new(shape, index), Error::PickOutOfRange { index, count });
            refused(Picks::new(shape, &[1, index]), Error::PickOutOfRange { index, count });
        }
        refused(Picks::new(shape, &[]), Error::NoPicks);
        refused(Picks::new(shape, &[4, 0, 4]), Error::RepeatedPick { index: 4 });
    }
}

#[test]
fn bad_plans() {
    refused(Plan::helix(shape(3, 1), 0), Error::NoMessages);
    refused(Plan::supersonic(0, 1), Error::EmptyMessage);
    refused(Plan::priority(shape(3, 1), 0, 1), Error::NoPicks);
    refused(Plan::helix(shape(3, 1), usize::MAX), Error::TooManyMessages { count: usize::MAX });
}

#[test]
fn bad_picks_in_a_batch() {
    let start =
        |plan, picks: &[usize]| batch::Receiver::new(plan, picks, &mut Tape { unread: &[9; 99] });
    let helix = Plan::helix(shape(3, 1), 4).unwrap();
    let priority = Plan::priority(shape(3, 1), 2, 2).unwrap();
    for plan in [helix, priority] {
        assert!(start(plan, &[0, 1, 1, 0]).is_ok());
        refused(start(plan, &[0, 1, 2]), Error::WrongPickCount { given: 3, expected: 4 });
        refused(start(plan, &[0, 1, 2, 0, 1]), Error::WrongPickCount { given: 5, expected: 4 });
        for index in [3, 1 << 32, usize::MAX] {
            refused(start(plan, &[0, 1, index, 2]), Error::PickOutOfRange { index, count: 3 });
        }
    }
    refused(start(priority, &[0, 1, 2, 2]), Error::RepeatedPick { index: 2 });
}

#[test]
fn bad_helix_queries() {
    for (count, leaves) in [(1, 1), (4, 4), (5, 8)] {
        let (shape, plan) = (shape(count, 1), Plan::helix(shape(count, 1), 2).unwrap());
        for (share, error) in [(leaves - 1, None), (leaves, Some(Error::InvalidQuery))] {
            assert_eq!(helix::SenderQuery::new(shape, share).err(), error);
            assert_eq!(helix::HelperQuery::new(shape, share).err(), error);
            assert_eq!(batch::SenderQuery::new(plan, vec![0, share]).err(), error);
            assert_eq!(batch::HelperQuery::new(plan, vec![share, 0]).err(), error);
        }
        refused(batch::SenderQuery::new(plan, vec![0]), Error::InvalidQuery);
        refused(batch::HelperQuery::new(plan, vec![0; 3]), Error::InvalidQuery);
    }
}

#[test]
fn bad_priority_queries() {
    let (shape, plan) = (shape(3, 1), Plan::priority(shape(3, 1), 2, 2).unwrap());
    for map in [&[][..], &[0, 1], &[0, 1, 1], &[0, 1, 3], &[0, 1, u32::MAX], &[0, 1, 2, 3]] {
        refused(priority::SenderQuery::new(shape, map.to_vec()), Error::InvalidQuery);
        refused(batch::SenderQuery::new(plan, [&[2, 0, 1], map].concat()), Error::InvalidQuery);
    }
    for positions in [&[][..], &[1, 1], &[0, 3], &[0, u32::MAX], &[0, 1, 2, 0]] {
        refused(priority::HelperQuery::new(shape, positions.to_vec()), Error::InvalidQuery);
        refused(batch::HelperQuery::new(plan, [&[2, 0], positions].concat()), Error::InvalidQuery);
    }
}

#[test]
fn queries_for_another_database() {
    let database = Database::fixed(b"aabbcc", 2).unwrap();
    for other in [shape(4, 2), shape(3, 1), shape(2, 3)] {
        let query = helix::SenderQuery::new(other, 0).unwrap();
        refused(helix::Sender::new(database, query), Error::ShapeMismatch);
        let query = priority::SenderQuery::new(other, (0..other.count() as u32).collect()).unwrap();
        refused(priority::Sender::new(database, query), Error::ShapeMismatch);
        let query = batch::SenderQuery::new(Plan::helix(other, 1).unwrap(), vec![0]).unwrap();
        refused(batch::Sender::new(database, query), Error::ShapeMismatch);
    }
}
