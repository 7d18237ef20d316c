// Package recorder writes the calls that a game makes as a script for ailtest, with the sounds beside it.
// docs/recording.md describes the format.
//
// The game's thread only adds to a queue in memory. On a device a goroutine writes that queue to disk,
// so that a slow disk cannot stall the game. Offline, Flush writes it at once.
//
// Every method does nothing on a nil *Recorder.
package recorder

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

const (
	// MaxSize is the most bytes that a recording takes on disk.
	MaxSize = 4 << 30
	// maxQueued bounds the memory of what waits for the disk. It has room for the largest sample.
	maxQueued = 320 << 20
	// heartbeat is how often the script's last line is brought up to the present while the game makes no calls.
	heartbeat = 500 * time.Millisecond
)

var errSlowDisk = fmt.Errorf("the disk is too slow: over %d MiB wait to be written", maxQueued>>20)

// Config says where and what to record.
type Config struct {
	Folder  string
	MaxSize int64
	Offline bool
	// Header gives the text for the script's first two lines. It is called when the first call is written.
	Header func() (settings, about string)
	// Frame returns how many frames have been mixed, and Running reports whether that number is moving.
	Frame   func() int64
	Running func() bool
	// Started is told the path of the script, and Ended is told why the recording ended early. Each is called once at most.
	Started func(path string)
	Ended   func(error)
}

// A Recorder is safe for concurrent use. It creates no file until it has something to write.
type Recorder struct {
	config Config
	copies sync.WaitGroup // It counts the goroutines that copy music.

	// mu guards the fields below. It is never held during file access.
	mu       sync.Mutex
	script   script
	sounds   sounds
	failure  error       // Why the recording has ended. After that nothing more is queued.
	reported bool        // Config.Ended has been told of failure.
	flushing bool        // A goroutine is writing the queue.
	timer    *time.Timer // It calls Flush at the next heartbeat.

	// writing guards folder. It is held while a batch is taken from the queue and written, which keeps batches in order.
	writing sync.Mutex
	folder  *folder
}

// New returns a Recorder.
func New(config Config) *Recorder {
	return &Recorder{
		config: config, sounds: newSounds(),
		folder: newFolder(config.Folder, config.MaxSize),
	}
}

// Call adds a call to the script, at the present frame.
func (r *Recorder) Call(name string, args ...slog.Attr) {
	r.enqueue(func() { r.script.add(r.config.Frame(), callLine(name, args)) })
}

// CallClose adds the call Close, unless there has been no call at all, or none since the last Close.
// A System that is closed without having been used therefore leaves no recording.
func (r *Recorder) CallClose() {
	r.enqueue(func() {
		if line := callLine("Close", nil); r.script.last != "" && r.script.last != line {
			r.script.add(r.config.Frame(), line)
		}
	})
}

// Poll adds a call that is made several times in a row, and joins it to the last line if that is the same call.
func (r *Recorder) Poll(times int, name string, args ...slog.Attr) {
	r.enqueue(func() { r.script.addPolls(r.config.Frame(), callLine(name, args), times) })
}

// Note adds a comment, for what has no effect on the mix but helps a reader, such as a fault.
func (r *Recorder) Note(event string, args ...slog.Attr) {
	r.enqueue(func() { r.script.add(r.config.Frame(), noteLine(event, args)) })
}

// enqueue calls add, which adds to the script or the sounds, with mu held. Once the recording has ended it does nothing.
func (r *Recorder) enqueue(add func()) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure != nil {
		return
	}
	add()
	if !r.config.Offline && len(r.script.lines)+r.sounds.queuedBytes > maxQueued {
		r.failure = errSlowDisk
	}
}

// Flush has the queue written. It waits for the disk only offline.
func (r *Recorder) Flush() {
	if r == nil {
		return
	}
	if r.config.Offline {
		r.write()
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.flushing && !r.reported {
		r.flushing = true
		go r.writeUntilEmpty()
	}
}

func (r *Recorder) writeUntilEmpty() {
	for more := true; more; {
		r.write()
		more = r.endFlush()
	}
}

// endFlush reports whether more has been queued meanwhile. If not, it arranges for the next heartbeat.
func (r *Recorder) endFlush() (more bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.flushing = !r.reported && (r.script.changed || r.failure != nil)
	if r.flushing || !r.config.Running() {
		return r.flushing
	}
	if r.timer != nil {
		r.timer.Stop()
	}
	r.timer = time.AfterFunc(heartbeat, r.Flush)
	return false
}

// A batch is what one write takes from the queue.
type batch struct {
	files          []file
	lines, trailer []byte
}

// write writes what is queued, and reports the end of the recording if it has come.
func (r *Recorder) write() {
	r.writing.Lock()
	existed := r.folder.created
	b, ok := r.take()
	if ok {
		r.fail(r.writeBatch(b))
	}
	created := r.folder.created && !existed
	r.writing.Unlock()

	if created {
		r.config.Started(r.folder.scriptPath())
	}
	r.reportFailure()
}

// take empties the queue, if there is anything new to write. The caller holds writing.
func (r *Recorder) take() (b batch, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure != nil || !r.script.hasNews(r.config.Frame()) {
		return b, false
	}
	b.lines, b.trailer = r.script.take(r.config.Frame())
	if !r.folder.created {
		b.lines = append(header(r.config.Header()), b.lines...)
	}
	b.files, r.sounds.queued, r.sounds.queuedBytes = r.sounds.queued, nil, 0
	return b, true
}

// writeBatch writes the sounds before the lines, so that after a crash no line names a file that is missing.
// The caller holds writing.
func (r *Recorder) writeBatch(b batch) error {
	if err := r.folder.create(); err != nil {
		return err
	}
	for _, f := range b.files {
		out, err := r.folder.openSound(f.name)
		if err != nil {
			return err
		}
		if f.music && !r.config.Offline {
			// Music may be tens of megabytes on a slow disc, and the lines must not wait for that.
			r.copies.Go(func() { r.fail(r.copySound(out, f)) })
		} else if err := r.copySound(out, f); err != nil {
			return err
		}
	}
	return r.folder.writeScript(b.lines, b.trailer)
}

// copySound writes a sound to out, and closes that. Only an error in writing is a failure:
// music that cannot be read to its end was not heard to its end either.
func (r *Recorder) copySound(out *soundFile, f file) error {
	_, err := f.content.WriteTo(out)
	if err != nil && out.err == nil {
		r.Note("the copy of the music is incomplete", slog.String("sound", f.name), slog.Any("error", err))
	}
	return errors.Join(out.err, out.file.Close())
}

// fail ends the recording if err is not nil.
func (r *Recorder) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure == nil {
		r.failure = err
	}
}

// reportFailure tells Config.Ended, once, that the recording has ended.
func (r *Recorder) reportFailure() {
	r.mu.Lock()
	failure, isNews := r.failure, r.failure != nil && !r.reported
	if isNews {
		r.reported = true
		r.script, r.sounds = script{}, sounds{} // This frees what was still queued.
	}
	r.mu.Unlock()
	if isNews {
		r.config.Ended(failure)
	}
}

// Close writes the rest and closes the files. If the disk takes longer than timeout, it returns an error, and
// the writing goes on in the background. A later call opens the files again and continues the same recording.
func (r *Recorder) Close(timeout time.Duration) error {
	if r == nil {
		return nil
	}
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		r.write()
		r.writing.Lock()
		r.copies.Wait()
		r.fail(r.folder.close())
		r.writing.Unlock()
		r.reportFailure()
	}()
	select {
	case <-closed:
		return nil
	case <-time.After(timeout):
		return errors.New("the recording is still being written")
	}
}
