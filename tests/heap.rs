//! What a receiver in seed mode takes from the heap, from its picks to its output.

use allocation_counter::{AllocationInfo, measure};
use verified_ot::seeded::{HelixReceiver, PriorityReceiver};
use verified_ot::{DefaultRng, Pick, Picks, Shape};

const LENGTH: usize = 24;

#[test]
fn a_helix_receiver_takes_nothing() {
    let heap = measure(|| {
        let pick = Pick::new(Shape::new(1 << 24, LENGTH).unwrap(), 12_345_678).unwrap();
        let (receiver, ..) = HelixReceiver::new(pick, &mut DefaultRng::new().unwrap()).unwrap();
        let mut reply = [0; LENGTH];
        receiver.retrieve(&mut reply).unwrap();
        assert_ne!(reply, [0; LENGTH]);
    });
    assert_eq!(heap.count_total, 0);
}

fn priority(n: usize, t: usize) -> AllocationInfo {
    let (indices, mut reply) = (Vec::from_iter((0..t).map(|j| j * (n / t))), vec![0; t * LENGTH]);
    measure(|| {
        let picks = Picks::new(Shape::new(n, LENGTH).unwrap(), &indices).unwrap();
        let rng = &mut DefaultRng::new().unwrap();
        PriorityReceiver::new(picks, rng).unwrap().0.retrieve(&mut reply).unwrap();
    })
}

#[test]
fn a_priority_receiver_takes_memory_for_t_and_not_for_n() {
    for t in [1, 129, 4097] {
        let heap = priority(1 << 24, t);
        assert_eq!(heap, priority(1 << 19, t), "t = {t}");
        // The lower bound shows that the counter counts.
        let bounds = 4 * t..=80 * t + (20 << 10) + 64;
        assert!(bounds.contains(&(heap.bytes_max as usize)), "t = {t}: {heap:?}");
    }
}

#[test]
fn a_circuit_whose_header_claims_too_much_is_refused_before_allocating() {
    for header in [
        "99999999999999999999999 3\n1 1 1",
        "1 4294967296\n1 1 1",
        "16000000 16000000\n1 1 1",
        "1 16000000\n8000000 8000000 1",
        "1 16000000\n2 18446744073709551615 18446744073709551615\n1 1",
        "1 16000000\n1 1 16000000",
    ] {
        let text = format!("{header}\n\n2 1 0 1 2 AND\n");
        let heap = allocation_counter::measure(|| {
            assert!(verified_ot_yao::Circuit::from_bristol(&text).is_err());
        });
        assert!(heap.bytes_max < 1024, "{header}: {} bytes", heap.bytes_max);
    }
}
