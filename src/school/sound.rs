//! A teacher's recording of one entry. It is plain samples in a WAV file, which every browser plays.

use std::io::Cursor;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

/// It is twice the quality of a telephone's, so that `s` and `f` differ.
const FORMAT: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 16_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
const MAX_SECONDS: u32 = 15;
/// A recording with no sample above this, which is 1% of the loudest, has no voice in it.
const QUIETEST_PEAK: u16 = 328;

/// The file of a recording, with nothing in it but its samples.
pub struct Sound(Vec<u8>);

/// Why a file is not a recording.
#[derive(Debug, PartialEq)]
pub enum SoundError {
    Unreadable,
    TooLong,
    Silent,
}

impl From<hound::Error> for SoundError {
    fn from(_: hound::Error) -> Self {
        Self::Unreadable
    }
}

impl Sound {
    /// The sound in a WAV `file`.
    pub fn read(file: &[u8]) -> Result<Self, SoundError> {
        let reader = WavReader::new(file)?;
        if reader.spec() != FORMAT {
            return Err(SoundError::Unreadable);
        } else if reader.duration() > MAX_SECONDS * FORMAT.sample_rate {
            return Err(SoundError::TooLong);
        }
        let mut clean = Vec::new();
        let mut writer = WavWriter::new(Cursor::new(&mut clean), FORMAT)?;
        let mut peak = 0;
        for sample in reader.into_samples::<i16>() {
            let sample = sample?;
            peak = peak.max(sample.unsigned_abs());
            writer.write_sample(sample)?;
        }
        writer.finalize()?;
        (peak >= QUIETEST_PEAK)
            .then_some(Self(clean))
            .ok_or(SoundError::Silent)
    }

    /// Its file.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file of this many `samples`, each of this `level`.
    fn file(format: WavSpec, samples: u32, level: i16) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut writer = WavWriter::new(Cursor::new(&mut bytes), format).unwrap();
        for _ in 0..samples {
            writer.write_sample(level).unwrap();
        }
        writer.finalize().unwrap();
        bytes
    }

    #[test]
    fn the_samples_are_kept_and_whatever_follows_them_is_not() {
        let longest = file(FORMAT, 240_000, i16::MIN);
        let padded = [&longest[..], b"<script>"].concat();
        assert_eq!(Sound::read(&padded).unwrap().into_bytes(), longest);
    }

    #[test]
    fn what_is_not_a_short_recording_of_a_voice_is_refused() {
        let stereo = WavSpec {
            channels: 2,
            ..FORMAT
        };
        let good = file(FORMAT, 100, 1000);
        for (bytes, reason) in [
            (Vec::new(), SoundError::Unreadable),
            (b"<html>".to_vec(), SoundError::Unreadable),
            (good[..good.len() - 2].to_vec(), SoundError::Unreadable),
            (file(stereo, 100, 1000), SoundError::Unreadable),
            (file(FORMAT, 240_001, 1000), SoundError::TooLong),
            (file(FORMAT, 0, 0), SoundError::Silent),
            (file(FORMAT, 16_000, 327), SoundError::Silent),
        ] {
            assert_eq!(Sound::read(&bytes).err(), Some(reason));
        }
    }

    #[test]
    fn no_damage_to_the_header_is_a_panic() {
        let good = file(FORMAT, 100, 1000);
        for at in 0..44 {
            for byte in [0, 1, 0x7f, 0xff] {
                let mut bad = good.clone();
                bad[at] = byte;
                assert!(Sound::read(&bad).map_or(true, |sound| sound.0.len() <= good.len()));
            }
        }
    }
}
