//! Priority's reply is a stream, so only `finish` can tell that it stopped between two messages.

use verified_ot::{DefaultRng, Error, Picks, Shape, priority, seeded};

#[test]
fn finish_notices_each_missing_message() -> Result<(), Error> {
    let (shape, rng) = (Shape::new(5, 2)?, &mut DefaultRng::new()?);
    for arrived in 0..=3 {
        let expected = if arrived == 3 { Ok(()) } else { Err(Error::Incomplete) };
        let (picks, reply) = (|| Picks::new(shape, &[4, 0, 1]), &mut vec![0; 2 * arrived]);

        let (mut receiver, ..) = priority::Receiver::new(picks()?, rng)?;
        receiver.next_pads(rng, &mut [0; 10])?;
        let mut retrieval = receiver.finish()?;
        retrieval.retrieve(reply)?;
        assert_eq!(retrieval.finish(), expected);

        let (mut receiver, ..) = seeded::PriorityReceiver::new(picks()?, rng)?;
        receiver.retrieve(reply)?;
        assert_eq!(receiver.finish(), expected);
    }
    Ok(())
}
