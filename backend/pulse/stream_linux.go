package pulse

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/jfreymuth/pulse/proto"

	"github.com/goail/goail/backend/driver"
)

const (
	frameSize = 4 * driver.Channels

	// defaultLatency is enlarged by the server if its sink takes more at a time.
	defaultLatency = 26 * time.Millisecond

	// chunkFrames is the most that is sent in one packet. It covers a whole request at the highest latency.
	chunkFrames = driver.Rate / 4
)

var errEnded = errors.New("the PulseAudio server ended the stream")

// stream is a playback stream with a connection of its own. It is a driver.Suspender and a driver.Lister.
type stream struct {
	*connection
	pull    func(stereo []float32)
	latency time.Duration // This covers the stream's buffer and the sink's.

	// sendMu guards the fields below it, and is held while sound is pulled and sent.
	sendMu    sync.Mutex
	owed      int // The server has asked for this many bytes that it has not been sent.
	suspended bool
	packet    packet

	// stateMu guards the fields below it. It is never held during a call that may block.
	stateMu sync.Mutex
	info    driver.Info
	err     error
}

// packet is sound as the protocol sends it. The library's own Send writes the header and the samples separately, which
// wakes the server twice.
type packet struct {
	length, streamIndex [4]byte
	_                   [12]byte // An offset and flags of zero append the samples to the stream.
	samples             [chunkFrames * driver.Channels]float32
}

// encode returns the header and that many frames.
func (p *packet) encode(frames int) []byte {
	binary.BigEndian.PutUint32(p.length[:], uint32(frames*frameSize))
	return unsafe.Slice((*byte)(unsafe.Pointer(p)), int(unsafe.Offsetof(p.samples))+frames*frameSize)
}

// OpenDevice starts a stream on the first sink with that description.
func (Driver) OpenDevice(device string, latency time.Duration, pull func(stereo []float32)) (_ driver.Stream, err error) {
	s := &stream{pull: pull, latency: cmp.Or(latency, defaultLatency), info: driver.Info{Driver: Driver{}.Name(), CountsUnderruns: true}}
	settings := readSettings()
	if s.connection, err = connect(settings, s.receive); err != nil {
		return nil, err
	}
	if err := s.start(device, settings.sink()); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func byteSize(d time.Duration) uint32     { return uint32(driver.Frames(d) * frameSize) }
func duration(bytes uint32) time.Duration { return driver.Duration(int(bytes / frameSize)) }

// start plays on the sink with that description or, if that is empty, with that name. Without such a sink it plays on
// the default one.
func (s *stream) start(description, name string) error {
	sinks, err := s.sinks()
	if err != nil {
		return err
	}
	var sink string
	for _, info := range slices.Backward(sinks) {
		if (description != "" && info.Device == description) || (description == "" && info.SinkName == name) {
			sink = info.SinkName
		}
	}
	// The server gives its sink what is left of the target after two minimum requests. With these sizes that is the
	// remaining third of the latency.
	target := s.latency * 2 / 3
	var reply proto.CreatePlaybackStreamReply
	err = s.request(&proto.CreatePlaybackStream{
		SampleSpec:            proto.SampleSpec{Format: proto.FormatFloat32LE, Channels: driver.Channels, Rate: driver.Rate},
		ChannelMap:            proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight},
		ChannelVolumes:        make(proto.ChannelVolumes, driver.Channels), // The server ignores these without VolumeSet.
		SinkIndex:             proto.Undefined,
		SinkName:              sink,
		BufferMaxLength:       proto.Undefined,
		BufferTargetLength:    byteSize(target),
		BufferPrebufferLength: proto.Undefined,
		BufferMinimumRequest:  byteSize(target / 4),
		Properties:            properties(),
	}, &reply)
	if err != nil {
		return err
	}
	s.setBuffer(reply.BufferTargetLength, reply.BufferMinimumRequest)
	s.supply(reply.StreamIndex, reply.Missing)
	s.setSink(reply.SinkName)
	return nil
}

// setSink records the description of the sink that the stream plays on. It asks the server, and waits for the reply.
func (s *stream) setSink(name string) {
	var sink proto.GetSinkInfoReply
	if s.request(&proto.GetSinkInfo{SinkIndex: proto.Undefined, SinkName: name}, &sink) == nil {
		name = sink.Device
	}
	s.update(func() { s.info.Device = name })
}

// receive handles a message from the server. It runs on the goroutine that reads the connection.
func (s *stream) receive(message any) {
	switch m := message.(type) {
	case *proto.Request:
		s.supply(m.StreamIndex, m.Length)
	case *proto.Underflow:
		s.sendMu.Lock()
		defer s.sendMu.Unlock()
		if !s.suspended {
			s.update(func() { s.info.Underruns++ })
		}
	case *proto.PlaybackBufferAttrChanged:
		s.setBuffer(m.BufferTargetLength, m.BufferMinimumRequest)
	case *proto.PlaybackStreamMoved:
		s.setBuffer(m.BufferTargetLength, m.BufferMinimumRequest)
		go s.setSink(m.DestName)
	case *proto.PlaybackStreamKilled, *proto.ConnectionClosed:
		s.update(func() { s.err = errEnded })
	}
}

// update changes the fields that stateMu guards.
func (s *stream) update(change func()) {
	s.stateMu.Lock()
	defer s.stateMu.Unlock()
	change()
}

// setBuffer records the buffer that the server has granted. The server tops it up to target bytes whenever at least
// minRequest bytes are missing.
func (s *stream) setBuffer(target, minRequest uint32) {
	s.update(func() {
		s.info.Latency, s.info.Margin = max(s.latency, duration(target)), duration(target)-duration(minRequest)
	})
}

// supply notes that the server wants more sound, and sends it unless the stream is suspended.
func (s *stream) supply(index, bytes uint32) {
	s.sendMu.Lock()
	defer s.sendMu.Unlock()
	binary.BigEndian.PutUint32(s.packet.streamIndex[:], index)
	s.owed += int(bytes)
	s.sendOwed()
}

// sendOwed sends all that the server has asked for. The caller holds s.sendMu.
func (s *stream) sendOwed() {
	for !s.suspended && s.owed >= frameSize {
		frames := min(s.owed/frameSize, chunkFrames)
		s.pull(s.packet.samples[:frames*driver.Channels])
		_, _ = s.socket.Write(s.packet.encode(frames)) // The reading goroutine reports a broken connection.
		s.owed -= frames * frameSize
	}
}

// Suspend leaves the server's requests unanswered. Its buffer runs empty, and it then asks for nothing more.
func (s *stream) Suspend() {
	s.sendMu.Lock()
	defer s.sendMu.Unlock()
	s.suspended = true
}

func (s *stream) Resume() error {
	if err := s.Err(); err != nil {
		return err
	}
	s.sendMu.Lock()
	defer s.sendMu.Unlock()
	s.suspended = false
	s.sendOwed()
	return nil
}

func (s *stream) Info() driver.Info {
	s.stateMu.Lock()
	defer s.stateMu.Unlock()
	return s.info
}

func (s *stream) Err() error {
	s.stateMu.Lock()
	defer s.stateMu.Unlock()
	return s.err
}

func (s *stream) Close() error { return s.socket.Close() }
