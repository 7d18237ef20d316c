// Package alsalog silences ALSA, which prints dozens of lines when oto or SDL looks for a sound card and there is none.
package alsalog
