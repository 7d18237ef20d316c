//go:build !purego

package adpcm

// follow is followPlain, with a vector kernel where there is one. It may move the other paths too.
func (c Codec) follow(p *paths, n int, targets []target) {
	switch {
	case !hasKernels || len(targets) == 0:
		c.followPlain(p, n, targets)
	case c == IMA:
		followIMAAVX2(p, targets)
	default:
		for first := 0; first < n; first += 8 {
			followMSAVX2(p, first, targets)
		}
	}
}

// branch is branchPlain, with a vector kernel where there is one.
func (c Codec) branch(p *paths, targets []target, links []linkRow) {
	switch {
	case !hasKernels || len(targets) == 0:
		c.branchPlain(p, targets, links)
	case c == IMA:
		branchIMAAVX2(p, targets, links[:len(targets)])
	default:
		branchMSAVX2(p, targets, links[:len(targets)])
	}
}

//go:noescape
func followIMAAVX2(p *paths, targets []target)

//go:noescape
func followMSAVX2(p *paths, first int, targets []target)

//go:noescape
func branchIMAAVX2(p *paths, targets []target, links []linkRow)

//go:noescape
func branchMSAVX2(p *paths, targets []target, links []linkRow)
