//! PNG, GIF, PCX and BMP images, with their colour indices kept, and palettes.

use std::error::Error;
use std::io::Cursor;
use std::sync::Arc;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use crate::{Files, Point, ReadError};

/// The most pixels that one image may have.
pub const MAX_PIXELS: usize = 1 << 26;

/// Red, green and blue for each index. In a sprite, index 0 is transparent.
pub type Palette = [[u8; 3]; 256];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    pub pixels: Pixels,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    Indexed {
        indices: Vec<u8>,
        palette: Box<Palette>,
    },
    /// Red, green, blue and alpha.
    TrueColour(Vec<[u8; 4]>),
}

/// It is worded to follow the image's path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("is not a usable image: {0}")]
    Undecodable(String),
}

type Decoded<T> = Result<T, Box<dyn Error>>;

impl Files {
    /// The file that a model or level means by this name, which may lack its extension.
    pub fn find_image(&self, name: &str) -> Result<&Arc<str>, ReadError> {
        let with_extension = |extension| self.find(&format!("{name}.{extension}")).ok();
        self.find(name).or_else(|error| ["png", "gif", "pcx", "bmp"].into_iter().find_map(with_extension).ok_or(error))
    }

    /// The width and height, from the image's header.
    pub fn image_size(&self, name: &str) -> Result<Point, ImageError> {
        let (width, height) = self.decode(name, size)?;
        Ok(Point { x: width as i32, y: height as i32 })
    }

    /// Decodes an image, anew on each call.
    pub fn image(&self, name: &str) -> Result<Image, ImageError> {
        self.decode(name, |bytes| {
            let (width, height) = size(bytes)?;
            let pixels = match bytes {
                [0x89, ..] => png_pixels(bytes),
                [b'G', ..] => gif_pixels(bytes, width, height),
                [b'B', ..] => bmp_pixels(bytes),
                _ => pcx_pixels(bytes, width, height),
            }?;
            Ok(Image { width, height, pixels })
        })
    }

    /// The colours of an .act file or of an indexed image.
    pub fn palette(&self, name: &str) -> Result<Palette, ImageError> {
        if name.to_ascii_lowercase().ends_with(".act") {
            return Ok(*palette(&self.read(name)?));
        }
        match self.image(name)?.pixels {
            Pixels::Indexed { palette, .. } => Ok(*palette),
            Pixels::TrueColour(_) => Err(ImageError::Undecodable("it has no palette".into())),
        }
    }

    fn decode<T>(&self, name: &str, decoder: impl FnOnce(&[u8]) -> Decoded<T>) -> Result<T, ImageError> {
        decoder(&self.read(self.find_image(name)?)?).map_err(|error| ImageError::Undecodable(error.to_string()))
    }
}

fn size(bytes: &[u8]) -> Decoded<(usize, usize)> {
    let widen = |(width, height): (u16, u16)| (width.into(), height.into());
    let (width, height): (u32, u32) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => png::Decoder::new(Cursor::new(bytes)).read_header_info()?.size(),
        [b'G', b'I', b'F', ..] => gif::Decoder::new(bytes).map(|gif| widen((gif.width(), gif.height())))?,
        [b'B', b'M', ..] => BmpDecoder::new(Cursor::new(bytes))?.dimensions(),
        [0x0A, ..] => widen(pcx::Reader::new(bytes)?.dimensions()),
        _ => return Err("it is none of PNG, GIF, PCX and BMP".into()),
    };
    let (width, height) = (width as usize, height as usize);
    match width.saturating_mul(height) {
        0 => Err("it has no pixels".into()),
        1..=MAX_PIXELS => Ok((width, height)),
        _ => Err(format!("{width} by {height} is more than {MAX_PIXELS} pixels").into()),
    }
}

fn png_pixels(bytes: &[u8]) -> Decoded<Pixels> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let indexed = decoder.read_header_info()?.color_type == png::ColorType::Indexed;
    if !indexed {
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info()?;
    let mut rows = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let frame = reader.next_frame(&mut rows)?;
    if (frame.width, frame.height) != reader.info().size() {
        return Err("its first frame does not fill it".into());
    }
    if !indexed {
        let rgba = |pixel: &[u8]| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [pixel[0], pixel[0], pixel[0], pixel[pixel.len() - 1]],
        };
        return Ok(Pixels::TrueColour(rows.chunks_exact(frame.color_type.samples()).map(rgba).collect()));
    }
    let bits = frame.bit_depth as usize;
    let index = |row: &[u8], column: usize| (row[column * bits / 8] << (column * bits % 8)) >> (8 - bits);
    let unpacked = rows.chunks_exact(frame.line_size).flat_map(|row| (0..frame.width as usize).map(|x| index(row, x)));
    let colours = reader.info().palette.as_deref().unwrap_or_default();
    Ok(Pixels::Indexed { indices: unpacked.collect(), palette: palette(colours) })
}

/// The first frame, at its place within the image.
fn gif_pixels(bytes: &[u8], width: usize, height: usize) -> Decoded<Pixels> {
    let mut decoder = gif::Decoder::new(bytes)?;
    let global = decoder.global_palette().map(palette);
    let frame = decoder.read_next_frame()?.ok_or("it has no frame")?;
    let mut indices = vec![0; width * height];
    let rows = indices.chunks_exact_mut(width).skip(frame.top.into());
    for (row, source) in rows.zip(frame.buffer.chunks(usize::from(frame.width).max(1))) {
        row.iter_mut().skip(frame.left.into()).zip(source).for_each(|(pixel, &index)| *pixel = index);
    }
    let palette = frame.palette.as_deref().map(palette).or(global).ok_or("it has no palette")?;
    Ok(Pixels::Indexed { indices, palette })
}

fn bmp_pixels(bytes: &[u8]) -> Decoded<Pixels> {
    let mut decoder = BmpDecoder::new(Cursor::new(bytes))?;
    let palette = palette(decoder.get_palette().ok_or("it has no palette")?.as_flattened());
    decoder.set_indexed_color(true);
    let mut indices = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut indices)?;
    Ok(Pixels::Indexed { indices, palette })
}

fn pcx_pixels(bytes: &[u8], width: usize, height: usize) -> Decoded<Pixels> {
    let mut reader = pcx::Reader::new(bytes)?;
    let mut indices = vec![0; width * height];
    indices.chunks_exact_mut(width).try_for_each(|row| reader.next_row_paletted(row))?;
    let mut palette = Box::new([[0; 3]; 256]);
    reader.read_palette(palette.as_flattened_mut())?;
    Ok(Pixels::Indexed { indices, palette })
}

/// Colours that are not given are black.
fn palette(red_green_blue: &[u8]) -> Box<Palette> {
    let mut palette = Box::new([[0; 3]; 256]);
    palette.as_flattened_mut().iter_mut().zip(red_green_blue).for_each(|(channel, &value)| *channel = value);
    palette
}

impl Image {
    pub(crate) fn visible_area(&self) -> (Point, Point) {
        let is_visible = |&index: &usize| match &self.pixels {
            Pixels::Indexed { indices, .. } => indices[index] != 0,
            Pixels::TrueColour(colours) => colours[index][3] != 0,
        };
        let points = (0..self.width * self.height)
            .filter(is_visible)
            .map(|index| [(index % self.width) as i32, (index / self.width) as i32]);
        let bounds = points
            .map(|[x, y]| [x, y, x, y])
            .reduce(|all, next| [all[0].min(next[0]), all[1], all[2].max(next[2]), next[3]]);
        bounds
            .map(|[x, y, right, bottom]| (Point { x, y }, Point { x: right - x + 1, y: bottom - y + 1 }))
            .unwrap_or_default()
    }
}
