package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

const plotSignature = "Plotted by beamscope"

// Kind recognises the pictures that Render has made.
var Kind = wholefile.Kind{Is: func(path string) bool {
	const largest, nearEnd = 16 << 20, 64
	picture := wholefile.Peek(path, largest)
	return bytes.Contains(picture[max(0, len(picture)-nearEnd):], []byte(plotSignature))
}}

// sign adds a comment to a picture in one of the Formats, so that a later plot may replace its file.
func sign(picture []byte, format string) []byte {
	comment := []byte(plotSignature)
	switch format {
	case "png": // a chunk of text, before the one that ends the file
		const lastChunk = 12
		chunk := slices.Concat([]byte("tEXt"), []byte("Comment\x00"), comment)
		length := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-len("tEXt")))
		chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
		return slices.Insert(picture, len(picture)-lastChunk, slices.Concat(length, chunk)...)
	case "jpg", "jpeg": // a comment segment, before the marker that ends the file
		segment := slices.Concat([]byte{0xff, 0xfe, 0, byte(2 + len(comment))}, comment)
		return slices.Insert(picture, len(picture)-2, segment...)
	case "pdf": // after every object, so that none moves
		return slices.Insert(picture, bytes.LastIndex(picture, []byte("startxref")), []byte("% "+plotSignature+"\n")...)
	case "svg":
		return append(picture, "<!-- "+plotSignature+" -->\n"...)
	}
	return append(picture, "% "+plotSignature+"\n"...) // a comment in EPS and TeX, and bytes that a TIFF never points to
}
