//! The packing of the RLWE OT as it comes out with one of the usual mistakes.

use vot_adapter::two_party::{Layout, PackChoices, PackMessages, UnpackMessages};
use vot_adapter::{Model, Reply, Request};

use super::two_party::Known;

const ORDER: &str = "A slot is big-endian. It holds two bytes of a message, the lower one first.";
const UNSPREAD: &str = "A choice is in only one slot, so the receiver gets pieces of both \
    messages. Repeat it in every slot that its message spans.";
const SHARED: &str = "Messages of an odd size are packed back to back, so two share a slot, which \
    has only one choice. Start each message in a new slot.";

pub const MISTAKES: [Known; 4] = [
    ("slot-order", ORDER, big_endian),
    ("unspread-choice", UNSPREAD, |it| one_slot_each(it, |size| size.div_ceil(2))),
    ("unspread-choice", UNSPREAD, |it| one_slot_each(it, |_| 1)),
    ("shared-slot", SHARED, back_to_back),
];

fn big_endian(request: &Request) -> Option<Reply> {
    let swapped = |packed: &[usize]| {
        Vec::from_iter(packed.iter().map(|&slot| usize::from((slot as u16).swap_bytes())))
    };
    match (request, Model::Spec.answer(request)) {
        (Request::RlwePackMessages(_), Reply::Packed { packed }) => {
            Some(Reply::Packed { packed: swapped(&packed) })
        }
        (Request::RlweUnpackMessages(it), _) => {
            let it = UnpackMessages { packed: swapped(&it.packed), ..*it };
            Some(Model::Spec.answer(&Request::RlweUnpackMessages(it)))
        }
        _ => None,
    }
}

fn one_slot_each(request: &Request, stride: fn(usize) -> usize) -> Option<Reply> {
    let Request::RlwePackChoices(PackChoices { layout, choices }) = request else { return None };
    let mut packed = vec![0; layout.slots];
    for (slot, &choice) in packed.iter_mut().step_by(stride(layout.size)).zip(choices) {
        *slot = choice.into();
    }
    Some(Reply::Packed { packed })
}

/// As if the batch were one long message.
fn back_to_back(request: &Request) -> Option<Reply> {
    match request {
        Request::RlwePackMessages(PackMessages { layout, messages }) => {
            let layout = Layout { size: messages.len(), ..*layout };
            let whole = PackMessages { layout, messages: messages.clone() };
            Some(Model::Spec.answer(&Request::RlwePackMessages(whole)))
        }
        Request::RlweUnpackMessages(UnpackMessages { layout, count, packed }) => {
            let bytes = Vec::from_iter(packed.iter().flat_map(|&slot| (slot as u16).to_le_bytes()));
            let messages = bytes.chunks(layout.size).take(*count).map(<[u8]>::to_vec).collect();
            Some(Reply::Messages { messages })
        }
        _ => None,
    }
}
