// SPDX-License-Identifier: MIT
/*
 * Gives a PC the parts of the box that it lacks: a Zero 2 W's identity under /proc/device-tree,
 * an OLED on I2C bus 1 and on SPI's CE0, and a Pirate Audio's LCD on CE1. A bus exists only if
 * config.txt turns it on.
 *
 * All that a screen is sent leaves by QEMU's debug port, so that the host can watch it from
 * the first moment of a boot to the last. A record is a kind, a length and that many bytes.
 */
#include <linux/i2c.h>
#include <linux/io.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/spi/spi.h>

#define PANEL_ADDRESS 0x3c
#define PANEL_DATA_FOLLOWS 0x40
#define PANEL_DC_PIN 24
#define PANEL_RESET_PIN 25
#define LCD_CHIP_SELECT 1
#define LCD_DC_PIN 9
/* The fastest clocks that the SSD1309's and the ST7789's datasheets allow. */
#define PANEL_MOST_HERTZ 10000000
#define LCD_MOST_HERTZ 62500000
#define DEBUG_PORT 0xe9
#define ZERO_2_W_REVISION 0x902120

enum kind {
	SPI_COMMANDS = 'C', SPI_PIXELS = 'D', RESET = 'R',
	I2C_COMMANDS = 'c', I2C_PIXELS = 'd',
	LCD_COMMANDS = 'L', LCD_DATA = 'P',
};

static bool i2c, spi;
module_param(i2c, bool, 0444);
module_param(spi, bool, 0444);

static bool dc_is_high, lcd_dc_is_high, is_in_reset;
static DEFINE_MUTEX(port_lock);

static void record(enum kind kind, const u8 *bytes, u16 length)
{
	const u8 head[] = { kind, length & 0xff, length >> 8 };

	mutex_lock(&port_lock);
	outsb(DEBUG_PORT, head, sizeof(head));
	outsb(DEBUG_PORT, bytes, length);
	mutex_unlock(&port_lock);
}

/* gpio-sim.sed makes the GPIO chip call this. */
void virtual_pi_drive(unsigned int pin, bool is_high)
{
	if (pin == PANEL_DC_PIN)
		dc_is_high = is_high;
	if (pin == LCD_DC_PIN)
		lcd_dc_is_high = is_high;
	if (pin == PANEL_RESET_PIN) {
		if (is_in_reset && is_high)
			record(RESET, NULL, 0);
		is_in_reset = !is_high;
	}
}
EXPORT_SYMBOL_GPL(virtual_pi_drive);

static int show_model(struct seq_file *file, void *unused)
{
	static const char model[] = "Raspberry Pi Zero 2 W Rev 1.0";

	return seq_write(file, model, sizeof(model));
}

static int show_revision(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(ZERO_2_W_REVISION);

	return seq_write(file, &revision, sizeof(revision));
}

static int i2c_send(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;

	for (message = messages; message < messages + count; message++) {
		if (message->addr != PANEL_ADDRESS)
			return -EREMOTEIO;
		if (message->flags & I2C_M_RD)
			memset(message->buf, 0, message->len);
		else if (message->len)
			record(message->buf[0] == PANEL_DATA_FOLLOWS ? I2C_PIXELS : I2C_COMMANDS,
			       message->buf + 1, message->len - 1);
	}
	return count;
}

static u32 functionality(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = {
	.master_xfer = i2c_send,
	.functionality = functionality,
};

static struct i2c_adapter i2c_bus = {
	.owner = THIS_MODULE,
	.name = "virtual Pi I2C",
	.algo = &algorithm,
	.nr = 1,
};

/* Both screens read on the clock's rising edge, and only while their chip select is low. */
static bool is_understood(const struct spi_device *panel, const struct spi_transfer *transfer)
{
	u32 most_hertz = panel->chip_select == LCD_CHIP_SELECT ? LCD_MOST_HERTZ : PANEL_MOST_HERTZ;

	return (panel->mode == SPI_MODE_0 || panel->mode == SPI_MODE_3) &&
	       transfer->speed_hz <= most_hertz;
}

static int spi_send(struct spi_controller *bus, struct spi_device *panel,
		    struct spi_transfer *transfer)
{
	if (!transfer->tx_buf || !is_understood(panel, transfer))
		return 0;
	if (panel->chip_select == LCD_CHIP_SELECT)
		record(lcd_dc_is_high ? LCD_DATA : LCD_COMMANDS, transfer->tx_buf, transfer->len);
	else if (!is_in_reset)
		record(dc_is_high ? SPI_PIXELS : SPI_COMMANDS, transfer->tx_buf, transfer->len);
	return 0;
}

static int add_spi_bus(void)
{
	/* Debian's spidev binds only to the chips that it lists, so this borrows one's name. */
	struct spi_board_info panel = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	struct platform_device *parent = platform_device_register_simple("virtual-spi", 0, NULL, 0);
	struct spi_controller *bus = spi_alloc_master(&parent->dev, 0);

	bus->bus_num = 0;
	bus->num_chipselect = 2;
	bus->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH | SPI_NO_CS | SPI_3WIRE;
	bus->bits_per_word_mask = SPI_BPW_MASK(8);
	bus->transfer_one = spi_send;
	if (spi_register_controller(bus))
		return -ENODEV;
	for (; panel.chip_select < bus->num_chipselect; panel.chip_select++)
		if (!spi_new_device(bus, &panel))
			return -ENODEV;
	return 0;
}

static int __init virtual_pi_init(void)
{
	struct proc_dir_entry *device_tree = proc_mkdir("device-tree", NULL);

	proc_create_single("model", 0444, device_tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", device_tree),
			   show_revision);
	return (i2c ? i2c_add_numbered_adapter(&i2c_bus) : 0) ?: spi ? add_spi_bus() : 0;
}

module_init(virtual_pi_init);
MODULE_LICENSE("Dual MIT/GPL");
