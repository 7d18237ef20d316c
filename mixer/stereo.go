package mixer

// planes holds a left and a right channel, one after the other.
type planes [2][Delay + ChunkFrames]float32

func (p *planes) first(frames int) stereo { return stereo{p, 0, frames} }

// stereo is a range of frames in some planes. Unlike two slices it is small enough to be
// passed in registers, which saves a tenth of the time that a voice takes.
type stereo struct {
	planes     *planes
	start, end int
}

func (s stereo) left() []float32           { return s.planes[0][s.start:s.end] }
func (s stereo) right() []float32          { return s.planes[1][s.start:s.end] }
func (s stereo) len() int                  { return s.end - s.start }
func (s stereo) slice(from, to int) stereo { return stereo{s.planes, s.start + from, s.start + to} }
func (s stereo) from(i int) stereo         { return s.slice(i, s.len()) }

func (s stereo) clear() {
	clear(s.left())
	clear(s.right())
}

func (s stereo) copy(src stereo) {
	copy(s.left(), src.left())
	copy(s.right(), src.right())
}

// mixToMono gives both sides the mean of the two.
func (s stereo) mixToMono() {
	left, right := s.left(), s.right()
	for i := range left {
		left[i] = (left[i] + right[i]) / 2
	}
	copy(right, left)
}
