// Package alsa plays sound through Linux's ALSA library, which it loads at run time with purego.
package alsa
