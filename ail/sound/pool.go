package sound

import "sync"

// maxSpareSize keeps a Pool from holding on to the memory of unusually large samples.
const maxSpareSize = 2 << 20

// A Pool loads clips into the memory of earlier ones. Fresh memory costs page faults and
// collections, which come to many times the copy. The zero Pool is ready, holds 16 MiB at
// most, and is safe for concurrent use.
type Pool struct {
	mu    sync.Mutex
	spare [8][]byte
	next  int // the place to fill next
}

// Recycle takes back the memory of a clip, whose At must not be called again. It allocates nothing.
func (p *Pool) Recycle(c *Clip) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, memory := range c.pooled {
		if cap(memory) <= maxSpareSize {
			p.spare[p.next], p.next = memory, (p.next+1)%len(p.spare)
		}
	}
	c.pooled = nil
}

// take returns spare memory that suits size, emptied, or nil.
func (p *Pool) take(size int) (memory []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, spare := range p.spare {
		if size <= cap(spare) && cap(spare)/2 <= size {
			p.spare[i] = nil
			return spare[:0]
		}
	}
	return nil
}

// A loan hands a pool's memory to one clip.
type loan struct {
	pool *Pool
	clip *Clip
}

func (l loan) keep(memory []byte) []byte {
	l.clip.pooled = append(l.clip.pooled, memory)
	return memory
}

func (l loan) clone(data []byte) []byte { return l.keep(append(l.pool.take(len(data)), data...)) }

// samples returns room for n samples, which may hold anything.
func (l loan) samples(n int) []int16 {
	memory := l.pool.take(2 * n)
	if memory == nil {
		memory = make([]byte, 2*n)
	}
	return samplesIn(l.keep(memory[:2*n]))
}
