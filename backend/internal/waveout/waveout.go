// Package waveout plays sound through the waveOut functions of Windows. They have more delay than WASAPI, but they can
// be opened any number of times and with any size of buffer, which oto's context cannot.
package waveout
