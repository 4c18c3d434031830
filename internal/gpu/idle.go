//go:build opencl && cgo

package gpu

import (
	"sync"
	"time"
)

// Drivers are slow to open a device and to compile for it, and some leak memory each time. So a
// count leaves its connection open for idleTime, and the next count on that device reuses the
// connection.

const idleTime = 5 * time.Second

// idleConnections maps a deviceID to an *idleConnection. It is global because the driver's state
// also belongs to the whole process.
var idleConnections sync.Map

type idleConnection struct{ *connection }

// connectAgain returns the device's idle connection, or else a new one.
func connectAgain(id deviceID) (*connection, error) {
	if idle, ok := idleConnections.LoadAndDelete(id); ok {
		return idle.(*idleConnection).connection, nil
	}
	return connect(id)
}

// leaveIdle offers the connection to the next count, and closes it if no count takes it within
// idleTime. It must be called only for a connection that has had no failure.
func (c *connection) leaveIdle() {
	idle := &idleConnection{c}
	if earlier, ok := idleConnections.Swap(c.id, idle); ok {
		earlier.(*idleConnection).close()
	}
	time.AfterFunc(idleTime, func() {
		if idleConnections.CompareAndDelete(c.id, idle) {
			c.close()
		}
	})
}
