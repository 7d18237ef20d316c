package sound

const (
	// batchBlocks is what the ADPCM decoder needs to reach its full speed.
	batchBlocks = 16
	// minBatchFrames is well over the span that a resampler reads around its
	// position, so that the span never touches more than two batches.
	minBatchFrames = 2048
)

// batches keeps ADPCM as it is, and the two batches of blocks that were last
// asked for decoded. Two serve a reader that steps back across a boundary, or
// that goes to and fro between the end of a loop and its start.
type batches struct {
	codec
	data                   []byte
	batchSize, batchFrames int
	last                   int // the last batch, which takes in a short remainder
	recent, older          batch
}

type batch struct {
	index   int
	samples []int16
}

func newBatches(c codec, data []byte, frames int, memory loan) *batches {
	// Large blocks make fewer to a batch, which bounds the cost of decoding one.
	blocks := max(min(batchBlocks, pieceSize/c.blockSize), (minBatchFrames+c.blockFrames-1)/c.blockFrames)
	b := &batches{codec: c, data: memory.clone(data), batchSize: blocks * c.blockSize, batchFrames: blocks * c.blockFrames}
	b.last = max(frames-minBatchFrames, 0) / b.batchFrames
	room := c.room(max(len(b.bytes(0)), len(b.bytes(b.last))))
	b.older = batch{-1, memory.samples(room)}
	b.recent.index = -1
	if b.last > 0 {
		b.recent.samples = memory.samples(room)
	}
	return b
}

func (b *batches) bytes(index int) []byte {
	if index == b.last {
		return b.data[index*b.batchSize:]
	}
	return b.data[index*b.batchSize:][:b.batchSize]
}

// around returns the batch that holds frame, and the number of its first frame.
func (b *batches) around(frame int) (samples []int16, first int) {
	index := min(frame/b.batchFrames, b.last)
	if b.recent.index != index {
		b.recent, b.older = b.older, b.recent
	}
	if b.recent.index != index {
		b.recent = batch{index, b.decode(b.recent.samples, b.bytes(index))}
	}
	return b.recent.samples, index * b.batchFrames
}
