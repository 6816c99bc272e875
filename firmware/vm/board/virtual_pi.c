// SPDX-License-Identifier: MIT
/*
 * What a PC lacks of the box: a Zero 2 W's identity under /proc/device-tree,
 * and I2C bus 1 with a panel that acknowledges at 0x3c and counts its pixel bytes.
 */
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#define PANEL_ADDRESS 0x3c
#define PANEL_DATA_FOLLOWS 0x40
#define ZERO_2_W_REVISION 0x902120

static unsigned long pixel_bytes;
module_param(pixel_bytes, ulong, 0444);

static struct proc_dir_entry *device_tree;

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

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;

	for (message = messages; message < messages + count; message++) {
		if (message->addr != PANEL_ADDRESS)
			return -EREMOTEIO;
		if (message->flags & I2C_M_RD)
			memset(message->buf, 0, message->len);
		else if (message->len && message->buf[0] == PANEL_DATA_FOLLOWS)
			pixel_bytes += message->len - 1;
	}
	return count;
}

static u32 functionality(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = {
	.master_xfer = transfer,
	.functionality = functionality,
};

static struct i2c_adapter bus = {
	.owner = THIS_MODULE,
	.name = "virtual Pi I2C",
	.algo = &algorithm,
	.nr = 1,
};

static int __init virtual_pi_init(void)
{
	int error = i2c_add_numbered_adapter(&bus);

	if (error)
		return error;
	device_tree = proc_mkdir("device-tree", NULL);
	proc_create_single("model", 0444, device_tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", device_tree),
			   show_revision);
	return 0;
}

static void __exit virtual_pi_exit(void)
{
	proc_remove(device_tree);
	i2c_del_adapter(&bus);
}

module_init(virtual_pi_init);
module_exit(virtual_pi_exit);
MODULE_LICENSE("Dual MIT/GPL");
