// Package volume converts the engine's volumes, which run from 0 to 127.
package volume

// Max is full volume.
const Max = 127

// Clamp limits a volume or a pan to 0..127.
func Clamp(volume int) int { return min(max(volume, 0), Max) }

// Gain returns the gain, 0 to 1, of a clamped volume.
func Gain(volume int) float32 { return float32(volume) / Max }
