"""The store over HTTP. It needs the extra `server`."""
