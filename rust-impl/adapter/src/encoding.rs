//! Lists of byte strings, and bit strings, as JSON.

pub mod hex_list {
    use serde::{Deserialize, Deserializer, Serializer};

    #[derive(Deserialize)]
    struct Hex(#[serde(with = "hex")] Vec<u8>);

    pub fn serialize<S: Serializer>(list: &[Vec<u8>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(list.iter().map(hex::encode))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Vec<u8>>, D::Error> {
        Ok(Vec::<Hex>::deserialize(input)?.into_iter().map(|Hex(bytes)| bytes).collect())
    }
}

pub mod bit_string {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bits: &[bool], serializer: S) -> Result<S::Ok, S::Error> {
        let digits: String = bits.iter().map(|&bit| if bit { '1' } else { '0' }).collect();
        serializer.serialize_str(&digits)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<bool>, D::Error> {
        let bit = |digit| match digit {
            '0' => Ok(false),
            '1' => Ok(true),
            _ => Err(D::Error::custom("a bit string may hold only 0 and 1")),
        };
        String::deserialize(input)?.chars().map(bit).collect()
    }
}
