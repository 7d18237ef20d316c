//go:build !linux

package sdl

// shortenTimeSlice does nothing, because only Linux lets a thread choose its time slice.
func shortenTimeSlice() (restore func()) { return func() {} }
