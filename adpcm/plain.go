//go:build !amd64 || purego

package adpcm

// hasKernels is false in this build, so the plain Go functions do all the work.
const hasKernels = false

func (f Format) decodeBatches(dst []int16, src []byte) ([]int16, []byte) { return dst, src }

func (c Codec) follow(p *paths, n int, targets []target) { c.followPlain(p, n, targets) }

func (c Codec) branch(p *paths, targets []target, links []linkRow) {
	c.branchPlain(p, targets, links)
}
