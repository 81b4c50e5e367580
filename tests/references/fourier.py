import torch


def rfft(x, n, dim, norm):
    return torch.view_as_real(torch.fft.rfft(x, n, dim, ("backward", "forward", "ortho")[norm - 1]))


def stft(x, window, n_fft, hop, width, normalized, onesided, return_complex):
    window = torch.ones(width or n_fft) if window is None else window
    spectrum = torch.stft(
        x,
        n_fft,
        hop,
        width,
        window,
        False,
        normalized=normalized,
        onesided=onesided,
        return_complex=True,
    )
    return spectrum if return_complex else torch.view_as_real(spectrum)


REFERENCES = {"Rfft1D": rfft, "Stft": stft}
