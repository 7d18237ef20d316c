// Package cd goes with the calls that play a disc's audio tracks by number, which the engine declares
// in CD.H. The calls themselves are methods of ail.System. A track plays in place of any other music,
// and is paused and parked like it: see package stream.
package cd

// Drive is the drive letter that OpenCD returns.
const Drive = "D"
