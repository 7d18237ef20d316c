package pulse

import (
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/jfreymuth/pulse/proto"

	"github.com/goail/goail/backend/driver"
)

const frameSize = 4 * driver.Channels

// stream is a playback stream with a connection of its own.
type stream struct {
	info   driver.Info
	pull   func(stereo []float32)
	client *proto.Client
	conn   net.Conn
	chunk  []byte
	gone   atomic.Bool

	mu        sync.Mutex // guards chunk and the fields below
	index     uint32
	owed      int
	suspended bool
}

// Open starts a stream on the sink that PULSE_SINK names(), or else on the default sink.
func Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	client, conn, err := connect()
	if err != nil {
		return nil, err
	}
	s := &stream{pull: pull, client: client, conn: conn, chunk: make([]byte, 1024*frameSize)}
	client.Callback = s.receive
	if err := s.start(latency); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return s, nil
}

func (s *stream) start(latency time.Duration) error {
	var reply proto.CreatePlaybackStreamReply
	err := s.client.Request(&proto.CreatePlaybackStream{
		SampleSpec:            proto.SampleSpec{Format: proto.FormatFloat32LE, Channels: driver.Channels, Rate: driver.Rate},
		ChannelMap:            proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight},
		ChannelVolumes:        make(proto.ChannelVolumes, driver.Channels), // unused: the server picks the volume
		SinkIndex:             proto.Undefined,
		SinkName:              os.Getenv("PULSE_SINK"),
		BufferMaxLength:       proto.Undefined,
		BufferTargetLength:    uint32(driver.Frames(latency) * frameSize),
		BufferPrebufferLength: proto.Undefined,
		BufferMinimumRequest:  proto.Undefined,
		AdjustLatency:         true,
		Properties:            names(),
	}, &reply)
	if err != nil && Check() != nil {
		return ErrNoSink
	}
	if err != nil {
		return err
	}
	margin := driver.Duration(int(reply.BufferTargetLength-reply.BufferMinimumRequest) / frameSize)
	s.info = driver.Info{Device: reply.SinkName, Latency: latency, Margin: margin}
	return s.client.Send(reply.StreamIndex, make([]byte, reply.Missing))
}

// receive runs on the goroutine that reads the connection.
func (s *stream) receive(message any) {
	switch message := message.(type) {
	case *proto.Request:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.index, s.owed = message.StreamIndex, s.owed+int(message.Length)
		s.send()
	case *proto.PlaybackStreamKilled, *proto.ConnectionClosed:
		s.gone.Store(true)
	}
}

func (s *stream) Info() driver.Info { return s.info }

func (s *stream) Err() error {
	if s.gone.Load() {
		return errors.New("the PulseAudio server ended the stream")
	}
	return nil
}

func (s *stream) Close() error { return s.conn.Close() }

// Suspend leaves the server's requests unanswered.
func (s *stream) Suspend() { s.mu.Lock(); defer s.mu.Unlock(); s.suspended = true }

func (s *stream) Resume() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.suspended = false
	s.send()
	return s.Err()
}

func (s *stream) send() {
	for !s.suspended && s.owed >= frameSize {
		chunk := s.chunk[:min(s.owed/frameSize*frameSize, len(s.chunk))]
		s.pull(unsafe.Slice((*float32)(unsafe.Pointer(&chunk[0])), len(chunk)/4))
		_ = s.client.Send(s.index, chunk) // On a broken connection the requests stop, which is noticed.
		s.owed -= len(chunk)
	}
}
