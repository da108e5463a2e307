package solver

import (
	"os"
	"syscall"
	"unsafe"
)

// useHugePages asks the kernel to keep a table in huge pages. Call it before the table is first touched. With small pages, translating
// an address costs more than the lookup itself.
func useHugePages[Entry ~uint8 | ~uint16](table []Entry) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), len(table)*int(unsafe.Sizeof(table[0])))
	toBoundary := -uintptr(unsafe.Pointer(&bytes[0])) % uintptr(os.Getpagesize())
	_ = syscall.Madvise(bytes[toBoundary:], syscall.MADV_HUGEPAGE) // only a hint
}
