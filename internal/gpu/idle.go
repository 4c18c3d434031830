//go:build opencl && cgo

package gpu

import (
	"sync"
	"time"
)

// Drivers are slow to open a device and to compile for it, and some leak memory each time. So a count
// leaves its connection open for a moment, and the next count on that device takes it over.

const idleTime = 5 * time.Second

var idleConnections sync.Map // It maps a deviceID to an *idleConnection. Like the driver, it belongs to the process.

type idleConnection struct{ *connection }

// connectAgain returns the device's idle connection, or else a new one.
func connectAgain(id deviceID) (*connection, error) {
	if idle, ok := idleConnections.LoadAndDelete(id); ok {
		return idle.(*idleConnection).connection, nil
	}
	return connect(id)
}

// leaveIdle closes a connection that has served without a fault, unless another count takes it in time.
func (c *connection) leaveIdle() {
	idle := &idleConnection{c}
	if earlier, ok := idleConnections.Swap(c.id, idle); ok {
		earlier.(*idleConnection).releaseAll()
	}
	time.AfterFunc(idleTime, func() {
		if idleConnections.CompareAndDelete(c.id, idle) {
			c.releaseAll()
		}
	})
}
