//! Streams that fail every write.

use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

pub fn full_disk() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

pub fn closed_socket() -> OwnedFd {
    let (socket, _peer) = UnixStream::pair().unwrap();
    socket.shutdown(std::net::Shutdown::Write).unwrap();
    socket.into()
}
