//go:build peers

package main

/*
#cgo pkg-config: libavcodec libavutil
#include <libavcodec/avcodec.h>

// decode_packets returns the number of frames in the packets, or a negative error.
// The loop is in C so that libavcodec does not pay for cgo calls.
static int decode_packets(AVCodecContext *context, AVFrame *frame, AVPacket **packets, int count) {
	int frames = 0;
	for (int i = 0; i < count; i++) {
		int err = avcodec_send_packet(context, packets[i]);
		if (err < 0)
			return err;
		while (avcodec_receive_frame(context, frame) == 0)
			frames += frame->nb_samples;
	}
	return frames;
}
*/
import "C"

import (
	"log"
	"slices"
	"unsafe"

	"github.com/goail/goail/adpcm"
)

// libavcodec returns a function that decodes all of data, and returns its frames or a negative error. libavcodec is
// timed at its best: the packets are cut beforehand, and its output is neither interleaved nor copied out of the frame that it reuses.
//
//nolint:gocritic // It objects to code that cgo generates.
func libavcodec(f adpcm.Format, data []byte) func() int {
	id := map[adpcm.Codec]uint32{adpcm.IMA: C.AV_CODEC_ID_ADPCM_IMA_WAV, adpcm.MS: C.AV_CODEC_ID_ADPCM_MS}[f.Codec]
	codec := C.avcodec_find_decoder(id)
	context, frame := C.avcodec_alloc_context3(codec), C.av_frame_alloc()
	context.sample_rate, context.bits_per_coded_sample, context.block_align = rate, 4, C.int(f.BlockSize)
	C.av_channel_layout_default(&context.ch_layout, C.int(f.Channels))
	if status := C.avcodec_open2(context, codec, nil); status < 0 {
		log.Fatalf("opening libavcodec's %v decoder: error %d", f.Codec, status)
	}
	var packets []*C.AVPacket
	for block := range slices.Chunk(data, f.BlockSize) {
		packet := C.av_packet_alloc()
		if status := C.av_new_packet(packet, C.int(len(block))); status < 0 {
			log.Fatalf("allocating a packet: error %d", status)
		}
		copy(unsafe.Slice((*byte)(packet.data), len(block)), block)
		packets = append(packets, packet)
	}
	return func() int { return int(C.decode_packets(context, frame, &packets[0], C.int(len(packets)))) }
}
