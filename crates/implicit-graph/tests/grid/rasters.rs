//! ESRI's ASCII rasters.

use implicit_graph::grid::ReadErrorKind::*;
use implicit_graph::grid::{Grid, Reader};

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 0.5\nyllcorner -7\ncellsize 30\n";

#[test]
fn the_header_sets_the_size_wherever_the_lines_break() {
    let expected = Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap();
    for cells in ["1 2 3\n4 5 6\n", "1 2 3 4 5 6", " 1 2\n 3 4\n\n 5\t6"] {
        for header in [HEADER, &HEADER.to_uppercase().replace('\n', "\r\n"), "nrows 2 ncols 3 "] {
            assert_eq!(format!("{header}{cells}").parse().as_ref(), Ok(&expected), "{cells}");
        }
    }
}

#[test]
fn a_cell_with_no_data_is_never_a_plain_number() {
    for (line, mark) in [
        ("", "-9999"),
        ("NODATA_value 255\n", "255.0"),
        ("NODATA_value nan\n", "NaN"),
        ("NODATA_value -3.4028234663852886e+38\n", "-3.402823e+38"),
    ] {
        let text = format!("{HEADER}{line}1 {mark} 3\n4 5 6");
        assert_eq!(text.parse::<Grid<f64>>().unwrap().cells(), [1., f64::INFINITY, 3., 4., 5., 6.]);
        let error = text.parse::<Grid<i32>>().unwrap_err();
        assert_eq!((error.kind(), error.column()), (EmptyCell, Some(3)), "{text}");
        let filled = Reader::new().empty_cell("70").read_str::<i32>(&text).unwrap();
        assert_eq!(filled.cells(), [1, 70, 3, 4, 5, 6]);
    }
}

#[test]
fn a_raster_that_does_not_fit_its_header_is_refused() {
    for (text, kind, cause) in [
        (format!("{HEADER}1 2 3\n4 5"), WrongSize, "only 5 cells follow"),
        (format!("{HEADER}1 2 3\n4 5 6 7"), WrongSize, "line 7, column 7: the header says 2 rows"),
        (format!("{HEADER}nrows 1\n1 2 3"), Syntax, "gives nrows twice"),
        ("ncols 3\n1 2 3".into(), WrongSize, "needs ncols and nrows"),
        ("ncols 99999\nnrows 99999\n1".into(), TooLarge, "limits"),
    ] {
        let error = text.parse::<Grid<u8>>().unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?}");
    }
}
