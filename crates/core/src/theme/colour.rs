//! sRGB colours and WCAG contrast.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

pub const WHITE: Colour = Colour::hex(0xffffff);
pub const BLACK: Colour = Colour::hex(0x000000);

impl Colour {
    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour with `percent` of `other` mixed in.
    pub fn mix(self, other: Self, percent: u32) -> Self {
        let percent = percent.min(100);
        Self(std::array::from_fn(|channel| {
            let (ours, theirs) = (u32::from(self.0[channel]), u32::from(other.0[channel]));
            ((ours * (100 - percent) + theirs * percent + 50) / 100) as u8
        }))
    }

    pub fn linear(self) -> [f32; 3] {
        self.0.map(|channel| match f32::from(channel) / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        })
    }

    pub fn contrast(self, other: Self) -> f32 {
        let [ours, theirs] = [self, other].map(|colour| {
            let [red, green, blue] = colour.linear();
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        ours.max(theirs) / ours.min(theirs)
    }

    pub fn is_dark(self) -> bool {
        self.contrast(WHITE) > self.contrast(BLACK)
    }

    /// The nearest shade of this colour that reaches `ratio` against `background`.
    pub fn readable_on(self, background: Self, ratio: f32) -> Self {
        let extreme = if background.is_dark() { WHITE } else { BLACK };
        let mut shades = (0..50).map(|step| self.mix(extreme, step * 2));
        shades.find(|shade| shade.contrast(background) >= ratio).unwrap_or(extreme)
    }

    pub fn css(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
