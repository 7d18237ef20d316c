// Package probe asks the system about its sound devices before oto or SDL does. Neither takes a bad answer well: oto
// never tries a second time, and SDL crashes on a PulseAudio server that has no sink.
package probe
