// Decodes JPEG images, grey or colour, sequential or progressive, with libjpeg.
#include <setjmp.h>
#include <stdio.h> // jpeglib.h needs it

#include <jpeglib.h>

#include <jerror.h>

#include "server/maps/image.h"

enum {
    // Each scan visits the whole image, however few bytes it has. Encoders write about ten.
    MAX_SCANS = 64,
    // An image of several scans is kept whole until the last one, at two bytes for each sample.
    MAX_MEMORY_BYTES = 512 << 20,
};

typedef struct Jpeg {
    struct jpeg_decompress_struct decoder;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf on_failure;
    Image *image;
} Jpeg;

static void on_error(j_common_ptr decoder) {
    Jpeg *jpeg = decoder->client_data;
    const InputFile *file = jpeg->image->file;
    char message[JMSG_LENGTH_MAX];
    jpeg->errors.format_message(decoder, message);
    int code = jpeg->errors.msg_code;
    if (code == JWRN_JPEG_EOF)
        file_error(file, NO_LINE, "the JPEG is cut short after %zu bytes", slice_length(file->bytes));
    else if (code == JERR_NO_BACKING_STORE)
        file_error(file, NO_LINE, "this progressive JPEG needs more than the limit of %d MB; save it as PNG",
                   MAX_MEMORY_BYTES >> 20);
    else if (code != JERR_OUT_OF_MEMORY)
        file_error(file, NO_LINE, "the JPEG cannot be read: %s", message);
    longjmp(jpeg->on_failure, 1);
}

// A negative level means damaged data. libjpeg would go on and invent pixels, which could open a wall.
static void on_message(j_common_ptr decoder, int level) {
    if (level < 0 && decoder->err->msg_code != JWRN_JFIF_MAJOR) on_error(decoder);
}

// libjpeg calls this for each row of each scan.
static void on_progress(j_common_ptr decoder) {
    Jpeg *jpeg = decoder->client_data;
    bool has_too_many_scans = jpeg->decoder.input_scan_number > MAX_SCANS;
    if (has_too_many_scans)
        file_error(jpeg->image->file, NO_LINE, "the JPEG has more scans than the limit of %d", MAX_SCANS);
    if (has_too_many_scans || input_file_is_stopped(jpeg->image->file)) longjmp(jpeg->on_failure, 1);
}

static bool decode(Jpeg *jpeg) {
    j_decompress_ptr decoder = &jpeg->decoder;
    Image *image = jpeg->image;
    jpeg_create_decompress(decoder);
    decoder->progress = &jpeg->progress;
    decoder->mem->max_memory_to_use = MAX_MEMORY_BYTES;
    jpeg_mem_src(decoder, (const unsigned char *)image->file->bytes.begin, slice_length(image->file->bytes));
    jpeg_read_header(decoder, TRUE);
    if (decoder->jpeg_color_space == JCS_CMYK || decoder->jpeg_color_space == JCS_YCCK)
        return file_error(image->file, NO_LINE, "the JPEG has CMYK colours; save it as RGB or grey");
    if (!image_start(image, NO_LINE, decoder->image_width, decoder->image_height)) return false;

    decoder->out_color_space = JCS_GRAYSCALE; // the luma, with the same weights as luma_of
    jpeg_start_decompress(decoder);
    JSAMPARRAY greys =
        decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE, decoder->output_width, 1);
    for (int row = 0; row < (int)decoder->output_height; row++) {
        jpeg_read_scanlines(decoder, greys, 1);
        for (int column = 0; column < (int)decoder->output_width; column++)
            image_put(image, (Cell){column, row}, greys[0][column], true);
    }
    jpeg_finish_decompress(decoder);
    return true;
}

// The callbacks report a failure by a longjmp to here.
static bool decode_or_fail(Jpeg *jpeg) {
    if (setjmp(jpeg->on_failure)) return false;
    return decode(jpeg);
}

bool jpeg_decode(Image *image) {
    Jpeg jpeg = {.progress.progress_monitor = on_progress, .image = image};
    jpeg.decoder.client_data = &jpeg;
    jpeg.decoder.err = jpeg_std_error(&jpeg.errors);
    jpeg.errors.error_exit = on_error;
    jpeg.errors.emit_message = on_message;
    bool decoded = decode_or_fail(&jpeg);
    jpeg_destroy_decompress(&jpeg.decoder);
    return decoded;
}
