"""Compresses and encrypts the bytes of a block."""

import os
from functools import cached_property
from typing import Any

import pyarrow as pa

_NONCE_BYTES = 12


class Sealer:
    """Zstandard, then AES-GCM under a random key that is held nowhere else. 0 turns either off."""

    def __init__(self, compression: int, key_bits: int) -> None:
        self._compression, self._key = compression, os.urandom(key_bits // 8)

    def seal(self, plain: pa.Buffer) -> bytes:
        packed = pa.Codec("zstd", self._compression).compress(plain) if self._compression else plain
        if not self._key:
            return bytes(packed)
        nonce = os.urandom(_NONCE_BYTES)
        sealed: bytes = nonce + self._cipher.encrypt(nonce, memoryview(packed).cast("B"), None)
        return sealed

    def unseal(self, sealed: bytes, size: int) -> pa.Buffer:
        """`size` is that of the plain bytes. Raises ValueError if encrypted bytes have been altered."""
        if self._key:
            from cryptography.exceptions import InvalidTag

            try:
                sealed = self._cipher.decrypt(sealed[:_NONCE_BYTES], memoryview(sealed)[_NONCE_BYTES:], None)
            except InvalidTag:
                raise ValueError("a block has been altered") from None
        return pa.decompress(sealed, size, "zstd") if self._compression else pa.py_buffer(sealed)

    @cached_property
    def _cipher(self) -> Any:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(self._key)
