//! File streams. They read from the module, and what they save stays inside the world.

use std::sync::Arc;

use borscope_module::{leading_float, leading_int};
use borscope_script::Value;
use rustc_hash::FxHashMap;

use super::{Arguments, Functions, Outcome, play};
use crate::world::World;

/// The most that scripts may write to streams in one run.
const WRITE_LIMIT: usize = 64 << 20;
const OPEN_LIMIT: usize = 100_000;

#[derive(Clone, Default)]
pub(super) struct Streams {
    open: Arc<Vec<Option<Stream>>>,
    saved: Arc<FxHashMap<String, Arc<[u8]>>>,
    written: usize,
}

#[derive(Clone, Default)]
struct Stream {
    file: Arc<[u8]>,
    /// The file with what has been appended to it, once there is any.
    extended: Option<Arc<Vec<u8>>>,
    position: usize,
}

pub(super) static FUNCTIONS: Functions = &[&[
    play("openfilestream", |world, given| {
        let path = given.string(0, world)?;
        let file = if given.int_or(1, 0)? == 0 {
            world.module().read(&path)
        } else {
            streams(world).saved.get(&path.to_ascii_lowercase()).cloned()
        };
        file.map_or(Ok((-1).into()), |file| streams(world).add(Stream { file, ..Stream::default() }))
    }),
    play("createfilestream", |world, _| streams(world).add(Stream::default())),
    play("closefilestream", |world, given| {
        Ok(Arc::make_mut(&mut streams(world).open).get_mut(given.int(0)? as usize).map(|stream| *stream = None).into())
    }),
    play("getfilestreamposition", |world, given| Ok((stream(world, given)?.position as i32).into())),
    play("setfilestreamposition", |world, given| {
        Ok((stream(world, given)?.position = given.int(1)?.max(0) as usize).into())
    }),
    play("filestreamnextline", |world, given| {
        let stream = stream(world, given)?;
        stream.position += stream.line().len();
        stream.position += stream.rest().iter().take_while(|byte| b"\r\n".contains(byte)).count();
        Ok(Value::EMPTY)
    }),
    play("getfilestreamline", |world, given| {
        let line = stream(world, given)?.line().to_vec();
        Ok(world.text(line))
    }),
    play("getfilestreamargument", |world, given| {
        let (index, kind, stream) =
            (given.int(1)?, given.string(2, world)?.to_ascii_lowercase(), stream(world, given)?);
        let mut words = stream.line().split(|byte| b" \t".contains(byte)).filter(|word| !word.is_empty());
        let (word, byte) = (words.nth(index as usize).unwrap_or_default().to_vec(), stream.rest().first().copied());
        match kind.as_str() {
            "string" => Ok(world.text(word)),
            "int" => Ok(leading_int(&word).into()),
            "float" => Ok(leading_float(&word).into()),
            "byte" => Ok(i32::from(byte.unwrap_or(0)).into()),
            _ => Err(format!("expected \"string\", \"int\", \"float\" or \"byte\", but got {kind:?}")),
        }
    }),
    play("filestreamappend", |world, given| {
        let mut text = Vec::new();
        given.at_least(2)?.get(1).print(&world.scripting.machine.strings, &mut text);
        let added = match given.int_or(2, -1)? {
            _ if given.len() > 3 => vec![given.int(1)? as u8],
            0 => [b"\r\n", &text[..], b" "].concat(),
            1 => [&text[..], b" "].concat(),
            _ => text,
        };
        streams(world).count_written(added.len())?;
        let Stream { file, extended, .. } = stream(world, given)?;
        Ok(Arc::make_mut(extended.get_or_insert_with(|| file.to_vec().into())).extend(added).into())
    }),
    play("savefilestream", |world, given| {
        let path = given.string(1, world)?.to_ascii_lowercase();
        let contents = [stream(world, given)?.contents(), if given.len() > 3 { b"" } else { b"\r\n" }].concat();
        let before = streams(world).saved.get(&path).map_or(0, |old| old.len());
        streams(world).count_written(contents.len().saturating_sub(before))?;
        world.changing(|world| _ = Arc::make_mut(&mut streams(world).saved).insert(path, contents.into()))
    }),
]];

fn streams(world: &mut World) -> &mut Streams {
    &mut world.scripting.surroundings.streams
}

fn stream<'a>(world: &'a mut World, given: Arguments) -> Outcome<&'a mut Stream> {
    let number = given.int(0)?;
    Arc::make_mut(&mut streams(world).open)
        .get_mut(number as usize)
        .and_then(Option::as_mut)
        .ok_or_else(|| format!("stream {number} is not open"))
}

impl Streams {
    fn add(&mut self, stream: Stream) -> Outcome {
        let open = Arc::make_mut(&mut self.open);
        let index = open.iter().position(Option::is_none).unwrap_or(open.len());
        if index == OPEN_LIMIT {
            return Err(format!("{OPEN_LIMIT} streams are open"));
        }
        open.resize(open.len().max(index + 1), None);
        open[index] = Some(stream);
        Ok((index as i32).into())
    }

    fn count_written(&mut self, bytes: usize) -> Outcome<()> {
        self.written += bytes;
        if self.written > WRITE_LIMIT {
            Err(format!("scripts have written more than {} MiB", WRITE_LIMIT >> 20))
        } else {
            Ok(())
        }
    }
}

impl Stream {
    fn contents(&self) -> &[u8] {
        self.extended.as_deref().map_or(&self.file, Vec::as_slice)
    }

    fn rest(&self) -> &[u8] {
        self.contents().get(self.position..).unwrap_or_default()
    }

    fn line(&self) -> &[u8] {
        self.rest().split(|byte| b"\r\n\0".contains(byte)).next().unwrap_or_default()
    }
}
