#include "server/maps/foreign_files.h"

#include <string.h>

enum { BYTES_TO_SEARCH = 256 };

#define SAVE_ARRAY "write the grid with numpy.save or numpy.savetxt instead"
#define SAVE_IMAGE "save it as PNG"
#define SAVE_SHEET "save the sheet as CSV"
#define SAVE_ROS_MAP "save a two-dimensional map with ROS's map_saver, and send its YAML and its image"
#define UNPACK "unpack it, and send the files inside"

// A signature may hold NULs.
#define BYTES(literal) literal, sizeof(literal) - 1

// The first row that fits is taken.
static const struct {
    const char *start;
    size_t length;
    const char *marker; // if not NULL, this must also be among the first bytes
    ForeignFile file;
} signatures[] = {
    {BYTES("\x80"), NULL, {"a Python pickle", SAVE_ARRAY}},
    {BYTES("(dp"), NULL, {"a Python pickle", SAVE_ARRAY}},
    {BYTES("(lp"), NULL, {"a Python pickle", SAVE_ARRAY}},
    {BYTES("]q"), NULL, {"a Python pickle", SAVE_ARRAY}},
    {BYTES("}q"), NULL, {"a Python pickle", SAVE_ARRAY}},
    {BYTES("cnumpy"), NULL, {"a Python pickle", SAVE_ARRAY}},
    {BYTES("MATLAB "), "MAT-file", {"a MATLAB .mat file", "write the grid with writematrix instead"}},
    {BYTES("\x89HDF"), NULL, {"an HDF5 file", SAVE_ARRAY}},

    {BYTES("PK\x03\x04"), ".npy", {"a NumPy .npz archive", SAVE_ARRAY}},
    {BYTES("PK\x03\x04"), ".pkl", {"a zip archive with a Python pickle", SAVE_ARRAY}},
    {BYTES("PK\x03\x04"), "[Content_Types]", {"an Office workbook or document", SAVE_SHEET}},
    {BYTES("PK\x03\x04"), "opendocument", {"an OpenDocument workbook or document", SAVE_SHEET}},
    {BYTES("PK\x03\x04"), NULL, {"a zip archive or a workbook", "unpack it, or " SAVE_SHEET}},
    {BYTES("PK\x05\x06"), NULL, {"an empty zip archive", "send the map's own files"}},
    {BYTES("\xd0\xcf\x11\xe0"), NULL, {"an Office workbook or document", SAVE_SHEET}},
    {BYTES("\x1f\x8b"), NULL, {"compressed with gzip", "unpack it first"}},
    {BYTES("BZh"), "1AY&SY", {"compressed with bzip2", "unpack it first"}},
    {BYTES("\3757zXZ"), NULL, {"compressed with xz", "unpack it first"}},
    {BYTES("7z\xbc\xaf"), NULL, {"a 7z archive", UNPACK}},
    {BYTES("Rar!\x1a"), NULL, {"a RAR archive", UNPACK}},

    {BYTES("GIF8"), NULL, {"a GIF image", SAVE_IMAGE}},
    {BYTES("II*\0"), NULL, {"a TIFF image", SAVE_IMAGE}},
    {BYTES("MM\0*"), NULL, {"a TIFF image", SAVE_IMAGE}},
    {BYTES("II+\0"), NULL, {"a TIFF image", SAVE_IMAGE}},
    {BYTES("P1\n"), NULL, {"a PBM image", "save it as PGM or PNG"}},
    {BYTES("P1\r"), NULL, {"a PBM image", "save it as PGM or PNG"}},
    {BYTES("P4\n"), NULL, {"a PBM image", "save it as PGM or PNG"}},
    {BYTES("P7\n"), "WIDTH", {"a PAM image", "save it as PGM or PNG"}},
    {BYTES("RIFF"), "WEBP", {"a WebP image", SAVE_IMAGE}},
    {BYTES("\0\0\0"), "ftyphei", {"a HEIC image", SAVE_IMAGE}},
    {BYTES("\0\0\0"), "ftypavif", {"an AVIF image", SAVE_IMAGE}},
    {BYTES("\0\0\0\x0cjP"), NULL, {"a JPEG 2000 image", SAVE_IMAGE}},
    {BYTES("gimp xcf"), NULL, {"a GIMP project", "export it as PNG"}},
    {BYTES("8BPS"), NULL, {"a Photoshop project", "export it as PNG"}},
    {BYTES("%PDF"), NULL, {"a PDF document", "export the map as PNG"}},
    {BYTES("{\\rtf"), NULL, {"a rich text (RTF) document", "save it as plain text"}},
    {BYTES("<"), "<svg", {"an SVG drawing", "export it as PNG"}},
    {BYTES("<"), NULL, {"HTML or XML", "if it came from a web page, download the raw file"}},
    {BYTES("version https://git-lfs"),
     NULL,
     {"a Git LFS pointer", "fetch the file itself with git lfs pull"}},

    {BYTES("#ROSBAG"), NULL, {"a ROS bag", SAVE_ROS_MAP}},
    {BYTES("\x89MCAP"), NULL, {"a ROS bag", SAVE_ROS_MAP}},
    {BYTES("SQLite format 3"), NULL, {"an SQLite database, such as a ROS bag", SAVE_ROS_MAP}},
    {BYTES("# .PCD"), NULL, {"a point cloud", SAVE_ROS_MAP}},
    {BYTES("# Octomap"), NULL, {"an OctoMap", SAVE_ROS_MAP}},
    {BYTES(""),
     "discretization(cells):",
     {"an SBPL environment (.cfg)",
      "send only the rows below \"environment:\", with 1 for each obstacle and 0 for the rest, and give "
      "cell_size. SBPL's first row is the bottom one, so reverse their order"}},
    {BYTES("resolution_m:"), "numberofangles:", {"a list of SBPL's motion primitives", "send a map instead"}},
};

const ForeignFile *foreign_file_find(Slice bytes) {
    size_t length = slice_length(bytes) < BYTES_TO_SEARCH ? slice_length(bytes) : BYTES_TO_SEARCH;
    for (size_t i = 0; length > 0 && i < sizeof signatures / sizeof *signatures; i++) {
        const char *marker = signatures[i].marker;
        if (length >= signatures[i].length &&
            memcmp(bytes.begin, signatures[i].start, signatures[i].length) == 0 &&
            (!marker || memmem(bytes.begin, length, marker, strlen(marker))))
            return &signatures[i].file;
    }
    return NULL;
}
