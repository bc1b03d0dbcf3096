//! ristretto255 for `fairdeal.crypto.native`: group operations, and nothing of the protocol.
//!
//! Scalars arrive end to end, as 32 little-endian bytes each. Only a function whose name ends in
//! `_vartime` takes a time that depends on them. Every multiplication runs without the GIL.

#![forbid(unsafe_code)]

mod transcript;

use curve25519_dalek::ristretto::{CompressedRistretto, RistrettoBasepointTable, RistrettoPoint};
use curve25519_dalek::scalar::Scalar;
use curve25519_dalek::traits::{MultiscalarMul, VartimeMultiscalarMul};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Raise this, and `INTERFACE` in `fairdeal/crypto/native.py`, whenever a function here changes.
const INTERFACE: u32 = 3;

/// A group element. Python hashes and compares it by identity.
#[pyclass(frozen, module = "fairdeal.crypto._native")]
struct Point(RistrettoPoint);

fn pieces<const N: usize>(data: &[u8]) -> PyResult<&[[u8; N]]> {
    match data.as_chunks() {
        (whole, []) => Ok(whole),
        _ => Err(PyValueError::new_err(format!(
            "the length must be a multiple of {N}"
        ))),
    }
}

fn read_scalars(data: &[u8]) -> PyResult<Vec<Scalar>> {
    let read = |bytes: &[u8; 32]| Scalar::from_bytes_mod_order(*bytes);
    Ok(pieces(data)?.iter().map(read).collect())
}

fn read_points<'a>(points: &'a [Bound<'_, Point>]) -> Vec<&'a RistrettoPoint> {
    points.iter().map(|point| &point.get().0).collect()
}

fn read_terms<'a>(
    scalars: &[u8],
    points: &'a [Bound<'_, Point>],
) -> PyResult<(Vec<Scalar>, Vec<&'a RistrettoPoint>)> {
    if scalars.len() != 32 * points.len() {
        return Err(PyValueError::new_err("each point needs one scalar"));
    }
    Ok((read_scalars(scalars)?, read_points(points)))
}

/// One point for each 32 bytes, or None if any encoding is not canonical.
#[pyfunction]
fn decode(py: Python<'_>, data: &[u8]) -> Option<Vec<Point>> {
    let encodings = pieces(data).ok()?;
    let decode = |bytes: &[u8; 32]| CompressedRistretto(*bytes).decompress().map(Point);
    py.detach(|| encodings.iter().map(decode).collect())
}

/// The canonical encodings, end to end.
#[pyfunction]
fn encode(py: Python<'_>, points: Vec<Bound<'_, Point>>) -> Vec<u8> {
    let points = read_points(&points);
    py.detach(|| points.iter().flat_map(|point| point.compress().0).collect())
}

/// Map each 64 bytes to a point.
#[pyfunction]
fn from_uniform(py: Python<'_>, data: &[u8]) -> PyResult<Vec<Point>> {
    let inputs = pieces(data)?;
    let map = |bytes| Point(RistrettoPoint::from_uniform_bytes(bytes));
    Ok(py.detach(|| inputs.iter().map(map).collect()))
}

/// Each scalar times the base point, in constant time.
#[pyfunction]
fn base_multiples(py: Python<'_>, scalars: &[u8]) -> PyResult<Vec<Point>> {
    let scalars = read_scalars(scalars)?;
    let multiply = |scalar| Point(RistrettoPoint::mul_base(scalar));
    Ok(py.detach(|| scalars.iter().map(multiply).collect()))
}

/// Each scalar times one point, in constant time.
#[pyfunction]
fn multiples(py: Python<'_>, scalars: &[u8], point: &Point) -> PyResult<Vec<Point>> {
    let scalars = read_scalars(scalars)?;
    Ok(py.detach(|| {
        let table = RistrettoBasepointTable::create(&point.0);
        scalars
            .iter()
            .map(|scalar| Point(scalar * &table))
            .collect()
    }))
}

/// The sum of some points, less some others. It is too quick to be worth releasing the GIL for.
#[pyfunction]
fn signed_sum(added: Vec<Bound<'_, Point>>, taken: Vec<Bound<'_, Point>>) -> Point {
    let sum = |points| read_points(points).into_iter().sum::<RistrettoPoint>();
    Point(sum(&added) - sum(&taken))
}

/// The encoding of twice each point. Unlike plain encodings, these share one field inversion.
#[pyfunction]
fn encode_doubles(py: Python<'_>, points: Vec<Bound<'_, Point>>) -> Vec<u8> {
    let points = read_points(&points);
    let encodings = py.detach(|| RistrettoPoint::double_and_compress_batch(points));
    encodings.iter().flat_map(|encoding| encoding.0).collect()
}

/// The sum of each scalar times its point, in constant time.
#[pyfunction]
fn multiscalar(py: Python<'_>, scalars: &[u8], points: Vec<Bound<'_, Point>>) -> PyResult<Point> {
    let (scalars, points) = read_terms(scalars, &points)?;
    Ok(py.detach(|| Point(RistrettoPoint::multiscalar_mul(scalars, points))))
}

/// The same sum, for public scalars only.
#[pyfunction]
fn multiscalar_vartime(
    py: Python<'_>,
    scalars: &[u8],
    points: Vec<Bound<'_, Point>>,
) -> PyResult<Point> {
    let (scalars, points) = read_terms(scalars, &points)?;
    Ok(py.detach(|| Point(RistrettoPoint::vartime_multiscalar_mul(scalars, points))))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        base_multiples, decode, encode, encode_doubles, from_uniform, multiples, multiscalar,
        multiscalar_vartime, signed_sum, Point,
    };

    #[pymodule_export]
    use super::transcript::Merlin;

    #[pymodule_export]
    const INTERFACE: u32 = super::INTERFACE;
}
