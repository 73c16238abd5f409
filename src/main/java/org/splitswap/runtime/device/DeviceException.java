package org.splitswap.runtime.device;

/** A device or its driver failed. The message is one sentence for the user. */
public final class DeviceException extends RuntimeException {
    public DeviceException(String message) {
        super(message);
    }

    public DeviceException(String message, Throwable cause) {
        super(message, cause);
    }
}
