package otocontext

import "time"

type (
	OtoContext = otoContext
	OtoPlayer  = otoPlayer
)

// SetCreate makes c use a fake in place of oto.
func (c *Context) SetCreate(create func(bufferSize time.Duration) (OtoContext, <-chan struct{}, error)) {
	c.create = create
}
